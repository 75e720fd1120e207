import pino, { type DestinationStream, type Logger } from 'pino';

export type { Logger };

/** An error's text without addresses, numbers or links, which vendors and Postgres like to quote. */
export function safeMessage(error: unknown): string {
  return (error instanceof Error ? error.message : String(error))
    .slice(0, 2000)
    .replace(/\b[a-z]+:\/\/\S+/gi, '[link]')
    .replace(/[\w.+-]+@[\w.-]+/g, '[email]')
    .replace(/(?<![\w-])\+?\(?\d[\d ().-]{5,}\d(?![\w-])/g, '[number]')
    .slice(0, 500);
}

// Errors also carry request bodies, headers and row values; only these fields are safe to keep.
function describeError(error: Error & { code?: unknown }): object {
  const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return { type: error.name, code: error.code, message: safeMessage(error), stack: frames?.join('\n') };
}

/**
 * A file, or standard error. Calls never wait for the log: when its reader falls 4 MB behind, lines are dropped.
 * Each write wakes another thread, so lines are gathered for a fifth of a second.
 */
export function logTo(dest: string | 2): DestinationStream {
  return pino.destination({ dest, sync: false, minLength: 4096, periodicFlush: 200, maxLength: 4 * 2 ** 20 });
}

export function createLogger(destination: DestinationStream = logTo(2)): Logger {
  return pino({ level: process.env.LOG_LEVEL ?? 'info', base: null, serializers: { err: describeError } }, destination);
}
