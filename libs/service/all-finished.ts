/** As `Promise.all`, but a failure is thrown only once the others have ended too. */
export async function allFinished(running: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(running);
  await Promise.all(running);
}
