import type { Bus } from '#libs/bus/connection.ts';
import { SETTINGS_STREAM } from '#libs/bus/settings.ts';
import { type StoredMessage, StoredMessages } from '#libs/bus/stored.ts';
import { PARKED_STREAM } from '#libs/bus/streams.ts';
import { NO_EDITS } from '#libs/contracts/settings.ts';

function renamed({ stream, subject, text }: StoredMessage, site: string): [subject: string, text: string] {
  const newSubject = subject.split('.').with(1, site).join('.');
  if (stream === SETTINGS_STREAM) return [newSubject, text];
  const body = { ...JSON.parse(text), site };
  // A parked fact names its site too.
  if (stream === PARKED_STREAM && body.payload?.site) body.payload.site = site;
  return [newSubject, JSON.stringify(body)];
}

/** Takes a site's messages out of JetStream. With `to`, they go to that site first, and to each consumer again. */
export async function clearMessages(bus: Bus, site: string, to?: string): Promise<void> {
  const stored = await StoredMessages.open(bus);
  const edits = `${SETTINGS_STREAM}.${site}`;
  for (const messages of [stored.readAll(`${site}.>`), stored.read(SETTINGS_STREAM, edits)]) {
    for await (const message of messages) {
      if (to) await bus.jetstream.publish(...renamed(message, to));
      await stored.erase(message);
    }
  }
  // Running processes would otherwise lay the edits on a later site with this id.
  await bus.jetstream.publish(edits, JSON.stringify(NO_EDITS));
  for await (const message of stored.read(SETTINGS_STREAM, edits)) await stored.erase(message);
}
