import type { AppointmentView } from '#libs/contracts/calendar.ts';
import type { Consent } from '#libs/contracts/compliance.ts';
import type { CallbackItem, CallDetail } from '#libs/contracts/crm.ts';
import type { LogEntry } from '#libs/contracts/door.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { eventually } from '../world/eventually.ts';
import { type Scene, UnplayableStep } from './scene.ts';

/** What a site holds after a call, as its owner sees it. */
export interface Stored {
  call: CallDetail;
  consent: Consent;
  customers: CustomerView[];
  appointments: AppointmentView[];
  callbacks: (Omit<CallbackItem, 'due_at'> & { due_at: string })[];
  inbox: object[];
  questions: object[];
  door_log: LogEntry | undefined;
}

const REPORT_LIMIT_MS = 30_000;

function onceStored<Found>(what: string, read: () => Promise<Found | undefined>): Promise<Found> {
  return eventually(async () => {
    const found = await read();
    if (!found) throw new UnplayableStep(`No ${what} was stored after the report.`);
    return found;
  }, REPORT_LIMIT_MS);
}

export async function readStored(scene: Scene): Promise<Stored> {
  const { site, line, conversation } = scene;
  const list = async <Item>(path: string): Promise<Item[]> => (await scene.api<{ items: Item[] }>('GET', path)).items;
  const atReception = async <Item>(path: string): Promise<Item[]> => (site.reception ? list(`${path}?limit=1000`) : []);
  const call = await onceStored('call', () => scene.api<CallDetail>('GET', `calls/${conversation.call.id}`));
  const consent = await onceStored('consent', async () =>
    (await list<Consent>('consents')).find(({ ended_at }) => ended_at),
  );
  const [customers, appointments, callbacks, inbox, questions, door_log] = await Promise.all([
    atReception<CustomerView>('customers'),
    atReception<AppointmentView>('appointments'),
    atReception<CallbackItem>('callbacks'),
    atReception<object>('inbox'),
    atReception<object>('questions'),
    line === 'door' ? scene.api<LogEntry>('GET', `door-log/${conversation.call.id}`) : undefined,
  ]);
  const inSiteTime = callbacks.map((each) => ({
    ...each,
    due_at: isoWithOffset(new Date(each.due_at), site.timezone),
  }));
  return { call, consent, customers, appointments, callbacks: inSiteTime, inbox, questions, door_log };
}
