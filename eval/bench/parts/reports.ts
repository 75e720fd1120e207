import { REPORT, USUAL_TOOLS } from '../call-routes.ts';
import type { Installation } from '../installation.ts';
import { fire, openLoop, type Shot } from '../load.ts';
import { prepareMany, timeDuring } from '../route.ts';
import type { Stage } from '../stage.ts';
import { figure, table, verdict } from '../table.ts';

const REPORTS = 10_000;
// Above the target, so that a backlog can build up.
const SENT_PER_SECOND = 600;

async function stored(installation: Installation): Promise<{ calls: number; consents: number }> {
  const { rows } = await installation.sql(
    'select (select count(*)::int from crm.calls) as calls, (select count(*)::int from compliance.consents) as consents',
  );
  return rows[0];
}

/** How fast reports are stored, and what that does to the calls being served. */
export async function reports({ installation, usual }: Stage): Promise<void> {
  const before = await stored(installation);
  const shots = await prepareMany(REPORT, usual, REPORTS);
  const { workMs, p99 } = await timeDuring(USUAL_TOOLS, usual, async () => {
    await openLoop(SENT_PER_SECOND, REPORTS, () => fire(shots.pop() as Shot));
    await installation.drained(/-reports$|^crm-calls$/);
  });
  const after = await stored(installation);
  if (after.calls - before.calls !== REPORTS || after.consents - before.consents !== REPORTS) {
    throw new Error('Not every report became a call and a consent.');
  }
  const perSecond = (REPORTS * 1000) / workMs;
  const row = table('Reports', 'Work', 'Per second', 'Tool p99 meanwhile, ms', 'Target', '');
  const work = `${figure(REPORTS)} reports, from the first sent to the last stored`;
  row(work, perSecond, p99, '450, 50', verdict(perSecond >= 450 && p99 < 50));
}
