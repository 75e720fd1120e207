// What the browser's history does not keep for a page that is drawn by script: its scroll, and what led to it.

/** Stored with each entry of the history. */
interface Step {
  id: number;
  /** The title of the page that led here. */
  from?: string;
}

// A list that has left the cache needs a moment to be long enough again.
const GROWING_MS = 2000;

const scrolls = new Map<number, number>();
let openTitle: string | undefined;

function arrive(): Step {
  if (!history.state) history.replaceState({ id: Math.random(), from: openTitle } satisfies Step, '');
  return history.state;
}

let step = arrive();
history.scrollRestoration = 'manual';
addEventListener('hashchange', () => {
  scrolls.set(step.id, scrollY);
  step = arrive();
});

export function cameFrom(): string | undefined {
  return step.from;
}

export function setOpenTitle(title: string | undefined): void {
  openTitle = title;
}

/** Scrolls to where this page was left, or to the top of a new one. It gives a function that stops trying. */
export function restoreScroll(): () => void {
  const top = scrolls.get(step.id) ?? 0;
  const growing = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) growing.disconnect();
  });
  growing.observe(document.body);
  setTimeout(() => growing.disconnect(), GROWING_MS);
  return () => growing.disconnect();
}
