import type { Line } from '#libs/contracts/fields.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { createLogger, logTo } from '#libs/logging/log.ts';
import { DataFolder } from '../data-folder.ts';
import { checkOwnership } from '../embedded/ownership.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { SimulatedCall } from '../simulator/call.ts';
import { DEMO_CUSTOMER, DEMO_VISITOR, playBooking, playDoor } from '../simulator/demo-calls.ts';
import type { Foyer } from '../up.ts';
import { atSite, type Client, clientAt } from './client.ts';
import { type ServeOptions, serve } from './serve.ts';

/** The server trusts a control URL only on Vapi's origin, so the simulator stands in for that while it plays. */
async function withSimulatedVapi(
  { runtime: { sites } }: Foyer,
  play: (vapi: FakeVapi) => Promise<void>,
): Promise<void> {
  const vapi = await new FakeVapi().start();
  const real = sites.all();
  sites.replace(real.map((site) => ({ ...site, vapi: { api_url: vapi.url } })));
  try {
    await play(vapi);
  } finally {
    sites.replace(real);
    await vapi.stop();
  }
}

async function playCalls({ url, runtime }: Foyer, api: Client, vapi: FakeVapi): Promise<void> {
  const dial = (site: string, line: Line, from: string): SimulatedCall => {
    const secret = runtime.sites.require(site)[line]?.secret?.reveal() ?? '';
    return new SimulatedCall({ url: `${url}/vapi/${site}/${line}`, secret, vapi, now: runtime.now }, { from });
  };
  // The owner may have filled the calendar or turned the door off since the last start.
  const cutShort = ({ message }: Error): void => console.log(`  The script ends here: ${message}.`);

  console.log('\nA simulated call to GreenScape Landscaping');
  await playBooking(dial('greenscape', 'reception', DEMO_CUSTOMER.phone), console.log).catch(cutShort);

  console.log(`\nA simulated call from the office's callbox, where ${DEMO_VISITOR} is expected`);
  await atSite(api, 'office').send('POST passes', { kind: 'name', value: DEMO_VISITOR, uses: 1 });
  await playDoor(dial('office', 'door', '+17275550111'), console.log).catch(cutShort);
}

export async function demo(options: Omit<ServeOptions, 'sites'>): Promise<void> {
  const data = new DataFolder(options.data);
  checkOwnership(data.dir);
  data.create();
  const log = createLogger(logTo(data.path('foyer.log')));
  const foyer = await serve({ ...options, sites: packagePath('infra/sites') }, log);
  const api = clientAt(foyer.url, foyer.runtime.env.FOYER_ADMIN_TOKEN ?? '');
  await withSimulatedVapi(foyer, (vapi) => playCalls(foyer, api, vapi)).catch(async (error) => {
    await foyer.stop();
    throw error;
  });

  // The data folder may go on to serve a real business, which this user must not see.
  const account = { name: 'demo', role: 'owner', sites: foyer.runtime.sites.all().map(({ id }) => id) };
  const { url: signIn } = await api.send('POST users', account);
  console.log(`
Next
  Open the console (this link signs you in, once):
    ${signIn}
  In another terminal:
    npx foyer appointments list    the booking above
    npx foyer call                 play a caller yourself
    npx foyer init                 your own business; docs/going-live.md puts it on a phone line

Foyer keeps serving until Ctrl-C. Its data and log are in ${data.dir}.`);
}
