// The settings service keeps each site's edits as the one message of `settings.<site>`. Every process hears a change
// as it is published, and reads the stream for what it missed, so none needs that service or Postgres to know them.

import { jetstreamManager } from '@nats-io/jetstream';
import { NO_EDITS, type OwnerEdits, ownerEdits } from '#libs/contracts/settings.ts';
import type { Bus } from './connection.ts';

export const SETTINGS_STREAM = 'settings';
const PREFIX = `${SETTINGS_STREAM}.`;

/** What every process asks of JetStream to read the edits. */
export const READING_EDITS = ['INFO', 'MSG.GET'].map((verb) => `$JS.API.STREAM.${verb}.${SETTINGS_STREAM}`);
export const EDITS_SUBJECT = `${PREFIX}*`;

/** Does nothing if the stream says so already. */
export async function publishEdits(bus: Bus, site: string, edits: OwnerEdits): Promise<void> {
  const { streams } = await jetstreamManager(bus.nats, { checkAPI: false });
  const stored = await streams.getMessage(SETTINGS_STREAM, { last_by_subj: PREFIX + site });
  const text = JSON.stringify(edits);
  if (text !== (stored?.string() ?? JSON.stringify(NO_EDITS))) await bus.jetstream.publish(PREFIX + site, text);
}

export interface EditsFeed {
  /** Reads what was published before now and has not been heard. */
  catchUp(): Promise<void>;
  stop(): void;
}

export async function followEdits(bus: Bus, onEdits: (site: string, edits: OwnerEdits) => void): Promise<EditsFeed> {
  const { streams } = await jetstreamManager(bus.nats, { checkAPI: false });
  const known = new Map<string, string>();
  let heard = 0;
  let read = { created: '', seq: 0 };

  function take(subject: string, text: string): void {
    if (!subject.startsWith(PREFIX) || known.get(subject) === text) return;
    known.set(subject, text);
    onEdits(subject.slice(PREFIX.length), ownerEdits.parse(JSON.parse(text)));
  }

  const subscription = bus.nats.subscribe(EDITS_SUBJECT, {
    callback: (error, message) => {
      heard += 1;
      try {
        if (!error) take(message.subject, message.string());
      } catch {
        // A throw here would end the connection's reading, and what cannot be read changes nothing.
      }
    },
  });

  async function catchUp(): Promise<void> {
    const { created, state } = await streams.info(SETTINGS_STREAM);
    if (created !== read.created) read = { created, seq: 0 };
    while (read.seq < state.last_seq) {
      const heardBefore = heard;
      const query = { seq: read.seq + 1, next_by_subj: EDITS_SUBJECT };
      const message = await streams.getMessage(SETTINGS_STREAM, query);
      // What was heard meanwhile may be newer than this answer.
      if (heard !== heardBefore) continue;
      read.seq = message?.seq ?? state.last_seq;
      if (message) take(message.subject, message.string());
    }
  }

  return { catchUp, stop: () => subscription.unsubscribe() };
}
