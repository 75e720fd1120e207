import closeWithGrace from 'close-with-grace';

// Long enough for a visitor's wait for approval to end.
const DRAIN_LIMIT_MS = 45_000;
const SIGNALS: closeWithGrace.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs `stop` and exits, on a signal or an unexpected error. Gives the function that calls this off. */
export function onShutdown(stop: (error: Error | undefined) => Promise<void>): () => void {
  const { close, uninstall } = closeWithGrace({ delay: DRAIN_LIMIT_MS, logger: false, skip: SIGNALS }, ({ err }) =>
    stop(err),
  );
  // One Ctrl-C comes twice, from the terminal and through npm, so a second signal must not cut the drain short.
  let closing = false;
  const onSignal = (): void => {
    if (!closing) close();
    closing = true;
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return () => {
    uninstall();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
