import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '#infra/world/eventually.ts';
import { openings } from '../door/doorstep.ts';
import { checkUntimed } from './check.ts';
import type { Booking, Calls, Fault, History, Remains } from './history.ts';
import { waitForQuiet } from './quiet.ts';
import type { Rig } from './rig.ts';
import { CREWS, FIRST_NAME, SITE_OF } from './vendors.ts';

// Retries double from one second, so work that failed seven times in a row waits about two minutes.
const QUIET_LIMIT_MS = 150_000;

/** A greeting is asked for several times, since any replica may give it. */
async function assistantNames(rig: Rig): Promise<string[]> {
  const asking = rig.gateways.map(async (gateway) => {
    const saved = await (await rig.request(gateway, 'GET', `sites/${SITE_OF.reception}/settings`)).json();
    const names = [(saved as { reception?: { assistant_name: string } }).reception?.assistant_name ?? 'nothing'];
    while (names.length < 5) {
      const { assistant } = await rig.call(gateway, 'reception', '+17275550142').answer();
      if (!assistant) throw new Error('No assistant answered.');
      names.push(/Pat Mc\w+/.exec(assistant.firstMessage ?? '')?.[0] ?? FIRST_NAME);
    }
    return names;
  });
  return (await Promise.all(asking)).flat();
}

function newBookingIn(notice: string): string | undefined {
  return /New booking.*?((?:job|series)-\d+)/s.exec(notice)?.[1];
}

async function readRemains(rig: Rig): Promise<Remains> {
  const { Google, Mail, Vapi } = rig.vendors;
  const callsIn = async (rows: string): Promise<string[]> =>
    (await rig.rows<{ call_id: string }>(`select call_id from ${rows}`)).map(({ call_id }) => call_id);
  const archived = await rig.rows<{ call: string; path: string }>(
    "select call_id as call, path from recording.recordings where state = 'archived'",
  );
  return {
    bookings: await rig.rows<Booking>(`
      select notes as tag, crew, extract(epoch from start_time) * 1000 as start, extract(epoch from free_at) * 1000 as "freeAt"
      from calendar.appointments where status <> 'cancelled'`),
    skipped: (
      await rig.rows<{ notes: string }>('select notes from calendar.appointments where skipped is not null')
    ).map(({ notes }) => notes),
    assistantNames: await eventually(() => assistantNames(rig)),
    emails: Mail.messages.map((text) => ({
      id: /^Message-ID:\s*(.*)/im.exec(text)?.[1] ?? '',
      tag: newBookingIn(text),
    })),
    emailsCutOff: (await rig.rows("select from outreach.emails where status = 'sending'")).length,
    pushes: (rig.ownersPhone?.messages ?? []).flatMap((message) => newBookingIn(JSON.stringify(message)) ?? []),
    googleEvents: CREWS.flatMap((crew) =>
      Google.calendar(crew).events.map(({ id, description, start }) => ({
        tag: /^Notes: (.*)/m.exec(description ?? '')?.[1] ?? id,
        crew,
        start: Date.parse(start?.dateTime ?? ''),
      })),
    ),
    // A tool call alone may make a row, and only a report gives it an end.
    calls: await callsIn('crm.calls where ended_at is not null'),
    consents: await callsIn('compliance.consents'),
    recordings: archived.flatMap(({ call, path }) => {
      const file = join(rig.dataDir, 'recordings', path);
      return existsSync(file) ? { call, audio: hash('sha256', readFileSync(file)) } : [];
    }),
    grants: await callsIn("door.visits where decision = 'granted'"),
    openings: [...Vapi.calls.keys()].flatMap((call) => openings({ commands: Vapi.commands(call) }).map(() => call)),
  };
}

/** Waits for quiet, and then sets what remains beside what the callers heard. */
export async function historyOf(rig: Rig, calls: Calls, faults: Fault[]): Promise<History> {
  const limit = Date.now() + QUIET_LIMIT_MS;
  while (true) {
    const { unfinished, unacknowledged, parked } = await waitForQuiet(rig, limit);
    const mishaps = [...rig.crashes, ...unfinished, ...(parked > 0 ? [`${parked} pieces of work are parked`] : [])];
    const history = { ...calls, ...(await readRemains(rig)), faults, mishaps };
    // What is unacknowledged may yet be tried again, and mend the history.
    const broken = Object.values(checkUntimed(history)).flat();
    if (unacknowledged === 0 || broken.length === 0 || Date.now() > limit) return history;
    console.log(`Waiting for ${unacknowledged} facts, since ${broken.length} things are amiss, such as: ${broken[0]}`);
  }
}
