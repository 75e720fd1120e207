import type { Line } from '#libs/contracts/fields.ts';
import { SAMPLE_SITES } from '#libs/files/package-files.ts';
import { createLogger, logTo } from '#libs/logging/log.ts';
import { atSite, type Client, clientAt } from '../cli/client.ts';
import { type ServeOptions, serve } from '../cli/serve.ts';
import { DataFolder } from '../data-folder.ts';
import { checkOwnership } from '../embedded/ownership.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { SimulatedCall } from '../simulator/call.ts';
import type { Foyer } from '../up.ts';
import {
  DEMO_CUSTOMER,
  DEMO_VISITOR,
  playDoor,
  playSpanishCall,
  playStandingBooking,
  SPANISH_CALLER,
} from './calls.ts';
import { playSampleWeek } from './sample-week.ts';

type Ring = (site: string, line: Line, from: string) => SimulatedCall;

// The owner may have filled the calendar or turned the door off since the last start.
function cutShort({ message }: Error): void {
  console.log(`  The script ends here: ${message}.`);
}

async function playReception(api: Client, ring: Ring, turnBack: (ms: number) => void): Promise<void> {
  const dial = (from: string): SimulatedCall => ring('greenscape', 'reception', from);
  const { items: edits } = await atSite(api, 'greenscape').send('GET settings/history', { limit: 1 });
  if (edits.length === 0) await playSampleWeek(api, dial, turnBack).catch(cutShort);
  turnBack(0);
  console.log('\nA simulated call to GreenScape Landscaping');
  await playStandingBooking(dial(DEMO_CUSTOMER.phone), console.log).catch(cutShort);
  console.log('\nAnother, in Spanish');
  await playSpanishCall(dial(SPANISH_CALLER), console.log).catch(cutShort);
}

/** The server trusts a control URL only on Vapi's origin, so the simulator stands in for that while it plays. */
async function playOffice({ runtime: { sites } }: Foyer, api: Client, ring: Ring, vapi: FakeVapi): Promise<void> {
  console.log(`\nA simulated call from the office's callbox, where ${DEMO_VISITOR} is expected`);
  await atSite(api, 'office').send('POST passes', { kind: 'name', value: DEMO_VISITOR, uses: 1 }).catch(cutShort);
  const real = sites.all();
  sites.replace(real.map((site) => ({ ...site, vapi: { api_url: vapi.url } })));
  await playDoor(ring('office', 'door', '+17275550111'), console.log).catch(cutShort);
  sites.replace(real);
}

async function playCalls(foyer: Foyer, api: Client, turnBack: (ms: number) => void): Promise<void> {
  const { url, runtime } = foyer;
  const vapi = await new FakeVapi().start();
  const ring: Ring = (site, line, from) => {
    const secret = runtime.sites.require(site)[line]?.secret?.reveal() ?? '';
    return new SimulatedCall({ url: `${url}/vapi/${site}/${line}`, secret, vapi, now: runtime.now }, { from });
  };
  try {
    await playReception(api, ring, turnBack);
    await playOffice(foyer, api, ring, vapi);
  } finally {
    await vapi.stop();
  }
}

export async function demo(options: Omit<ServeOptions, 'sites'>): Promise<void> {
  const data = new DataFolder(options.data);
  checkOwnership(data.dir);
  data.create();
  const log = createLogger(logTo(data.path('foyer.log')));
  let behindMs = 0;
  const foyer = await serve({ ...options, sites: SAMPLE_SITES, now: () => new Date(Date.now() - behindMs) }, log);
  const api = clientAt(foyer.url, foyer.runtime.env.FOYER_ADMIN_TOKEN ?? '');
  const turnBack = (ms: number): void => {
    behindMs = ms;
  };
  await playCalls(foyer, api, turnBack).catch(async (error) => {
    await foyer.stop();
    throw error;
  });

  // The data folder may go on to serve a real business, which this user must not see.
  const account = { name: 'demo', role: 'owner', sites: foyer.runtime.sites.all().map(({ id }) => id) };
  const { url: signIn } = await api.send('POST users', account);
  console.log(`
Next
  Open the console, which has a week of sample data (this link signs you in, once):
    ${signIn}
  In another terminal:
    npx foyer appointments list    the bookings above
    npx foyer call                 play a caller yourself
    npx foyer init                 your own business; docs/going-live.md puts it on a phone line

Foyer keeps serving until Ctrl-C. Its data and log are in ${data.dir}.`);
}
