import type { Report } from '#libs/contracts/call.ts';
import type { ProblemKind } from '#libs/contracts/problems.ts';
import type { Context } from '#libs/service/context.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { toneMissing, toneWithoutGrant } from './problems.ts';
import { hangUp, type Visit } from './rules/visit.ts';
import { endVisitsBefore } from './sql/visits.ts';
import type { VisitRunner } from './visit-runner.ts';

/** How the tones that a model sent differ from what was granted, if they do. */
function mismatch(visit: Visit, { tool_calls }: Report): ProblemKind<object> | undefined {
  const tones = tool_calls.filter(({ name }) => name === 'dtmf').length;
  if (tones > 0 && visit.decision !== 'granted') return toneWithoutGrant;
  // A report with no tool calls at all is a partial one, and proves nothing.
  const isToneMissing =
    tones === 0 && tool_calls.length > 0 && visit.opener === 'handoff' && visit.opening === 'accepted';
  return isToneMissing ? toneMissing : undefined;
}

export async function takeHangUp(runner: VisitRunner, context: Context, callId: string): Promise<void> {
  await runner.intervene(context, callId, hangUp);
}

/** A report is also a hang-up, in case that message was lost. It stores nothing that the visitor said. */
export async function takeReport(runner: VisitRunner, context: Context, report: Report): Promise<void> {
  if (report.line !== 'door' || !context.site.door) return;
  await runner.intervene(
    context,
    report.call.id,
    (visit, _door, transaction) => {
      const problem = !visit.flagged && mismatch(visit, report);
      if (!problem) return visit.ended ? visit : hangUp(visit);
      transaction.raise(problem, { concerns: report.call.id });
      return { ...hangUp(visit), flagged: true };
    },
    report.started_at,
  );
}

/** Forgets the control URL of a call whose hang-up and report were both lost. */
export function endLostCalls({ sql, site, now }: Context): Promise<void> {
  return endVisitsBefore(sql, site.id, new Date(now.getTime() - HOUR_MS));
}
