import { hash } from 'node:crypto';
import { defineProblem } from '#libs/contracts/problems.ts';

/** Each of these problems concerns one phone number. A problem holds no personal data, so a hash stands for it. */
export function concernOf(site: string, phone: string): string {
  return hash('sha1', site + phone).slice(0, 6);
}

export const teamStopped = defineProblem(
  'team_number_stopped',
  "A team member's number has replied STOP, so it missed a notice. Have it reply START.",
);

export const textFailed = defineProblem(
  'text_failed',
  ({ why }: { why: string }) => `A text did not arrive, so ring whoever it was for. ${why}`,
);

export const pagesHeld = defineProblem(
  'pages_held',
  'Callers have caused more texts to the team than the hourly ceiling allows, so some were not sent. Look through the callbacks.',
);
