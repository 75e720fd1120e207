import { defineProblem } from '#libs/contracts/problems.ts';

export const couldNotDecide = defineProblem(
  'door_could_not_decide',
  'A visitor was put through to the office, because a fault kept the door from deciding.',
);

export const mayNotHaveOpened = defineProblem(
  'door_not_opened',
  'A visitor was granted entry, but the door may not have opened. Check the opener with "foyer door test".',
);

export const toneMissing = defineProblem(
  'door_tone_missing',
  'A visitor was granted entry, but the handoff assistant sent no tone. Try "foyer door test".',
);

/** Nothing resolves it: a person must look. */
export const toneWithoutGrant = defineProblem(
  'door_tone_without_grant',
  'An assistant sent a tone with no grant, so the door may have opened. Remove its dtmf tool, and check who came in.',
);
