import { setTimeout as sleep } from 'node:timers/promises';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { FakeGoogle } from '../../fakes/google.ts';
import { BOOKING_TOOLS } from '../call-routes.ts';
import { compareSites } from '../compare-sites.ts';
import { Installation } from '../installation.ts';
import { fire } from '../load.ts';
import { benchSite, importCustomers } from '../seed.ts';
import { Shots } from '../shots.ts';

/** Two sites alike, but for one's calendar being in a Google that takes 300 ms over every answer. */
export async function google(vapi: FakeVapi): Promise<void> {
  const fake = await new FakeGoogle().start();
  fake.pageSize = 2500;
  fake.calendar('crews');
  const installation = await new Installation({
    own: benchSite(vapi.url),
    google: benchSite(vapi.url, { google: { ...fake.settings(), calendar: 'crews' } }),
  }).start();
  try {
    const own = new Shots(installation.running, vapi, 'own', 1000);
    const mirrored = new Shots(installation.running, vapi, 'google', 1000);
    for (const site of [own, mirrored]) await importCustomers(site);
    // Until its mirror has loaded, the site rightly offers nothing.
    while (!(await fire(mirrored.api('GET', 'calendars', '"status"'))).includes('"fresh"')) await sleep(200);
    fake.fail({ delayMs: 300 });
    await compareSites(installation, 'With 300 ms of delay at Google, in ms', BOOKING_TOOLS, [own, mirrored]);
  } finally {
    await installation.remove();
    await fake.stop();
  }
}
