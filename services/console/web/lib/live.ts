import { useEffect } from 'preact/hooks';
import { refreshSite } from './queries.ts';

// Facts come in bursts, and the services that store them need a moment.
const SETTLE_MS = 250;
const LEAST_GAP_MS = 2000;
const REOPEN_MS = 5000;

/** Refreshes what is on screen when something happens at the site. */
export function useLiveUpdates(site: string): void {
  useEffect(() => {
    let source: EventSource | undefined;
    let pending: number | undefined;
    let refreshedAt = 0;

    function refreshSoon(): void {
      const waitMs = Math.max(SETTLE_MS, refreshedAt + LEAST_GAP_MS - Date.now());
      pending ??= window.setTimeout(() => {
        pending = undefined;
        refreshedAt = Date.now();
        refreshSite(site);
      }, waitMs);
    }

    // A hidden tab gives its stream up: a browser has only six connections for all of them.
    function keepOpen(): void {
      if (document.hidden) source?.close();
      else if (!source || source.readyState === EventSource.CLOSED) {
        source = new EventSource(`/api/sites/${site}/live`);
        source.onmessage = refreshSoon;
      }
    }

    keepOpen();
    const reopening = setInterval(keepOpen, REOPEN_MS);
    document.addEventListener('visibilitychange', keepOpen);
    return () => {
      document.removeEventListener('visibilitychange', keepOpen);
      clearInterval(reopening);
      clearTimeout(pending);
      source?.close();
    };
  }, [site]);
}
