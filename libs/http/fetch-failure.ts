/** Why `fetch` gave no response, in a word that holds no address: its own message says only "fetch failed". */
export function fetchFailure(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return name === 'TimeoutError' ? 'no answer in time' : (cause?.code ?? 'no answer');
}
