// What Foyer needs of a NATS server.

/** A long call's report must fit in one message. */
export const MAX_PAYLOAD_BYTES = 8 * 2 ** 20;

export const JETSTREAM_SETTINGS = {
  // By default NATS flushes every two minutes, and a power cut loses what it accepted meanwhile.
  sync_interval: 'always',
  // Left out, this follows the disk that is free at each start, and a stream whose limit is above it is not opened.
  max_file_store: 2 ** 40,
};

/** Whether a server of this version, such as `v2.10.27`, knows `sync_interval`. */
export function flushesEachWrite(version: string): boolean {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  return major > 2 || (major === 2 && minor >= 10);
}
