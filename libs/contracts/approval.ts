import { approvalCarriedOut, approvalRequested, approvalSettled, wordRotated } from './events/door.ts';
import { customerMerged } from './events/identity.ts';
import { noticeRaised } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { defineErase, defineExport } from './person.ts';
import { defineHook } from './requests.ts';

export const slackRequest = defineHook('approval', 'slack', {
  summary: 'A click or a `/door` command, signed by Slack.',
  method: 'POST',
  path: '/slack/:site',
  // Slack gives up after three seconds.
  timeoutMs: 2800,
});

export const approvalFeed = defineConsumer('approval', 'approvals', [
  approvalRequested,
  approvalSettled,
  approvalCarriedOut,
]);
export const wordFeed = defineConsumer('approval', 'words', [wordRotated]);
export const noticeFeed = defineConsumer('approval', 'notices', [noticeRaised]);
export const mergeFeed = defineConsumer('approval', 'merges', [customerMerged]);

export const erasePerson = defineErase('approval');
export const exportPerson = defineExport('approval');
