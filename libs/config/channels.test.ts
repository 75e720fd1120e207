import { expect, test } from 'vitest';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { siteFile } from './site.ts';

const team = (keys) => ({ reception: { teams: [{ name: 'office' }, { name: 'field', ...keys }] } });

function problemsOf(change) {
  const { files: _, ...site } = sampleSite('greenscape', change);
  return siteFile.safeParse(site).error?.issues.map(({ path, message }) => `${path.join('.')}: ${message}`) ?? [];
}

test.each([
  [team({ notify: { slack: true } }), 'reception.teams.1.notify: This needs a `slack`'],
  [team({ notify: { sms: '+17275550103' } }), 'reception.teams.1.notify: This needs a `twilio`'],
  [team({ escalate: { discord: true } }), 'reception.teams.1.escalate: This needs a `discord`'],
  [{ owner_notices: { bookings: true, sms: ['+17275550103'] } }, 'owner_notices: This needs a `twilio`'],
  [{ owner_notices: { summary_at: '6pm', slack: true } }, 'owner_notices: This needs a `slack`'],
])('a channel that is not set up is refused: %j', (change, problem) => {
  expect(problemsOf(change)).toEqual([expect.stringContaining(problem)]);
});

test('a channel that is set up is taken, and so is on_call without Twilio', () => {
  const discord = { webhook_url: 'https://discord.test/api/webhooks/1/a' };
  expect(problemsOf({ discord, ...team({ notify: { discord: true, slack: false } }) })).toEqual([]);
  expect(problemsOf({ reception: { on_call: '+17275550109' } })).toEqual([]);
});
