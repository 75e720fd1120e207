/** As `Promise.all`, but a failure is thrown only once the others have ended too. */
export async function allFinished<Result>(running: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(running);
  return Promise.all(running);
}
