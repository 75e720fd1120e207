import { defineProblem } from '#libs/contracts/problems.ts';

// Each concerns one callback, and is resolved when that is closed.

export const callbackUnheard = defineProblem(
  'callback_unheard',
  ({ title, missed }: { title: string; missed: string }) => `${title}, ${missed}`,
);

export const callNotPlaced = defineProblem(
  'callback_not_placed',
  'Foyer tried to ring a caller back, and the call may not have been placed. The callback is still open.',
);
