/** The wait that a `Retry-After` value asks for. It is a number of seconds, or an HTTP date. */
export function retryAfterMs(value: string | number | null): number | undefined {
  const seconds = Number(value);
  const ms = Number.isNaN(seconds) ? Date.parse(String(value)) - Date.now() : Math.ceil(seconds * 1000);
  return ms > 0 ? ms : undefined;
}
