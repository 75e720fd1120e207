import { setTimeout as sleep } from 'node:timers/promises';
import { type FakeSlack, hasButtons, type SlackMessage } from '../fakes/slack.ts';
import type { FakeVapi } from '../fakes/vapi.ts';
import type { Installation } from './installation.ts';
import { fire, openLoop, type Shot, summarise, type Timing, timed } from './load.ts';
import { figure, table, verdict } from './report.ts';
import { AVAILABILITY, BOOKING, LOOKUP, prepareMany, REPORT, type Site } from './routes.ts';

/** Times a steady trickle of tool calls for as long as `work` lasts. */
export async function toolsDuring(site: Site, work: () => Promise<unknown>): Promise<Timing & { ms: number }> {
  const times: number[] = [];
  let done = false;
  const working = timed(work).finally(() => {
    done = true;
  });
  working.catch(() => {});
  while (!done) {
    for (const route of [LOOKUP, AVAILABILITY, BOOKING]) {
      const shot = await route.prepare(site);
      times.push(await timed(() => fire(shot)));
      await sleep(15);
    }
  }
  return { ...summarise(times, 1), ms: await working };
}

// Twice the target, and more than two cores store, so that a backlog builds up.
const REPORTS_SENT_PER_SECOND = 600;

export async function drainReports(installation: Installation, site: Site): Promise<void> {
  const count = 10_000;
  const stored = async (): Promise<number> =>
    Number(
      (
        await installation.sql(
          "select least((select count(*) from crm.calls), (select count(*) from compliance.consents) + (select count(*) from crm.calls where call_id like 'call-%')) as n",
        )
      ).rows[0].n,
    );
  const before = await stored();
  const reports = await prepareMany(REPORT, site, count);
  const { ms, p99 } = await toolsDuring(site, async () => {
    await openLoop(REPORTS_SENT_PER_SECOND, count, () => fire(reports.pop() as Shot));
    await installation.drained(/-reports$|^crm-calls$/);
  });
  if ((await stored()) - before !== count) throw new Error('Not every report became a call and a consent.');
  const perSecond = (count * 1000) / ms;
  const row = table('Reports', 'Work', 'Per second', 'Tool p99 meanwhile, ms', 'Target', '');
  row(
    `${figure(count)} reports, from the first sent to the last stored`,
    perSecond,
    p99,
    '300, 50',
    verdict(perSecond >= 300 && p99 < 50),
  );
}

/** From the moment that Slack sends a click until Vapi has the tone, with the three Slack lookups between. */
export async function clickToOpener(
  { running }: Installation,
  { shots }: Site,
  slack: FakeSlack,
  vapi: FakeVapi,
): Promise<void> {
  const times: number[] = [];
  for (let visit = 0; visit < 150; visit++) {
    const posted = slack.messages.length;
    const waiting = fire(shots.tool(shots.visitor(), 'request_team_approval', { name: 'A courier' }, 'granted'));
    const find = (): SlackMessage | undefined => slack.messages.slice(posted).find(hasButtons);
    while (!find()) await Promise.race([sleep(5), waiting]);
    const opened = new Promise((resolve) => {
      vapi.onCommand = resolve;
    });
    const click = (): Promise<unknown> =>
      slack.click(`${running.url}/slack/${shots.site}`, find() as SlackMessage, 'approve');
    times.push(await timed(() => Promise.all([click(), Promise.race([opened, waiting])])));
    await waiting;
  }
  const { p50, p99 } = summarise(times.slice(50), 1);
  table(
    'Approval',
    'Work',
    'p50 in ms',
    'p99',
    'Target',
    '',
  )('A click in Slack, to the opener', p50, p99, '25', verdict(p50 <= 25));
}
