import { setTimeout as sleep } from 'node:timers/promises';
import { hasButtons } from '#infra/fakes/slack.ts';
import { fire, latencyOf, timed } from '../load.ts';
import { Shots } from '../shots.ts';
import type { Stage } from '../stage.ts';
import { table, verdict } from '../table.ts';

const WARM_UP = 50;
const VISITS = 100;

/** From the moment that Slack sends a click until Vapi has the tone, with the three Slack lookups between. */
async function clickToOpener({ installation, slack, vapi }: Stage, site: Shots): Promise<number> {
  const posted = slack.messages.length;
  const waiting = fire(site.tool(site.visitor(), 'request_team_approval', { name: 'A courier' }, 'granted'));
  for (;;) {
    await Promise.race([sleep(5), waiting]);
    const message = slack.messages.slice(posted).find(hasButtons);
    if (!message) continue;
    const opened = new Promise((resolve) => {
      vapi.onCommand = resolve;
    });
    const url = `${installation.running.url}/slack/${site.site}`;
    const ms = await timed(() => Promise.all([slack.click(url, message, 'approve'), Promise.race([opened, waiting])]));
    await waiting;
    return ms;
  }
}

export async function approval(stage: Stage): Promise<void> {
  const site = new Shots(stage.installation.running, stage.vapi, 'slack', 0);
  const times: number[] = [];
  while (times.length < WARM_UP + VISITS) times.push(await clickToOpener(stage, site));
  const { p50, p99 } = latencyOf(times.slice(WARM_UP));
  const row = table('Approval', 'Work', 'p50 in ms', 'p99', 'Target', '');
  row('A click in Slack, to the opener', p50, p99, '25', verdict(p50 <= 25));
}
