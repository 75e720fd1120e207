import type { Logger, LogLevel } from '@slack/web-api';

function ignore(): void {}

/** Slack's libraries log whole payloads, which hold passes and visitors' words. Foyer logs what they throw. */
export const quietLogger: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => 'error' as LogLevel,
};
