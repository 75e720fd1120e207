import type { AppointmentView, SeriesView } from '#libs/contracts/calendar.ts';
import type { Consent } from '#libs/contracts/compliance.ts';
import type { CallbackItem, CallDetail } from '#libs/contracts/crm.ts';
import type { LogEntry } from '#libs/contracts/door.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { eventually } from '../world/eventually.ts';
import { type Scene, UnplayableStep } from './scene.ts';

/** What a site holds, as its owner sees it. */
export interface Records {
  customers: CustomerView[];
  appointments: AppointmentView[];
  series: SeriesView[];
  callbacks: (Omit<CallbackItem, 'due_at'> & { due_at: string })[];
  inbox: object[];
  questions: object[];
}

/** The same after a call, with what is kept of the call itself. */
export interface Stored extends Records {
  call: CallDetail;
  consent: Consent;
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

async function list<Item>(scene: Scene, path: string): Promise<Item[]> {
  return (await scene.api<{ items: Item[] }>('GET', `${path}?limit=1000`)).items;
}

export async function readRecords(scene: Scene): Promise<Records> {
  const { reception, timezone } = scene.site;
  const atReception = async <Item>(path: string): Promise<Item[]> => (reception ? list(scene, path) : []);
  const [customers, appointments, series, callbacks, inbox, questions] = await Promise.all([
    atReception<CustomerView>('customers'),
    atReception<AppointmentView>('appointments'),
    atReception<SeriesView>('series'),
    atReception<CallbackItem>('callbacks'),
    atReception<object>('inbox'),
    atReception<object>('questions'),
  ]);
  const inSiteTime = callbacks.map((each) => ({ ...each, due_at: isoWithOffset(new Date(each.due_at), timezone) }));
  return { customers, appointments, series, callbacks: inSiteTime, inbox, questions };
}

export async function readStored(scene: Scene): Promise<Stored> {
  const { id } = scene.conversation.call;
  const call = await onceStored('call', () => scene.api<CallDetail>('GET', `calls/${id}`));
  const consent = await onceStored('consent', async () =>
    (await list<Consent>(scene, 'consents')).find(({ ended_at }) => ended_at),
  );
  const door_log = scene.line === 'door' ? await scene.api<LogEntry>('GET', `door-log/${id}`) : undefined;
  return { ...(await readRecords(scene)), call, consent, door_log };
}
