import { keepPreviousData } from '@tanstack/preact-query';
import { ChartColumn } from 'lucide-preact';
import type { VNode } from 'preact';
import type { CallFigures, CallOutcome } from '#libs/contracts/crm.ts';
import { addDays } from '#libs/time/day.ts';
import type { Reply } from '../../lib/api.ts';
import { LOCALE } from '../../lib/clock.ts';
import { counted, dollars, percent } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { oneOf, setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Segments } from '../../ui/controls.tsx';
import { Empty, Loaded } from '../../ui/loaded.tsx';
import type { Tone } from '../../ui/page.tsx';
import { Chart, type Series } from './chart.tsx';

const PERIODS: Record<string, string> = { '7': '7 days', '30': '30 days', '90': '90 days' };

// Nine colours could not be told apart.
const GROUPS: { label: string; tone: Tone; outcomes: CallOutcome[] }[] = [
  { label: 'Booked', tone: 'good', outcomes: ['booked'] },
  { label: 'Changed', tone: 'info', outcomes: ['rescheduled', 'cancelled'] },
  { label: 'Let in', tone: 'door', outcomes: ['granted'] },
  { label: 'To a person', tone: 'warn', outcomes: ['callback_promised', 'transferred'] },
  { label: 'Refused', tone: 'bad', outcomes: ['denied', 'blocked'] },
  // Messages and leads are among these.
  { label: 'Other', tone: 'plain', outcomes: ['no_action'] },
];

function Charts({ statistics: { days: figures, total } }: { statistics: Reply<'GET call-statistics'> }): VNode {
  const { reception } = useSite();
  if (total.calls === 0) {
    return (
      <div class="card">
        <Empty icon={ChartColumn} title="No calls in this period" />
      </div>
    );
  }
  const days = figures.map(({ day }) => day);
  const one = (label: string, value: (day: CallFigures) => number): Series => ({ label, values: figures.map(value) });
  const outcomes = GROUPS.map(({ label, tone, outcomes }) => ({
    ...one(label, (day) => outcomes.reduce((sum, outcome) => sum + (day.outcomes[outcome] ?? 0), 0)),
    tone,
  })).filter(({ values }) => values.some(Boolean));
  return (
    <div class="charts">
      <Chart
        title="Calls"
        total={total.calls.toLocaleString(LOCALE)}
        days={days}
        series={[one('Calls', (day) => day.calls)]}
      />
      <Chart title="Outcomes" total={counted(total.calls, 'call')} days={days} series={outcomes} />
      {reception && (
        <Chart
          title="Booking rate"
          total={percent(total.booking_rate)}
          days={days}
          series={[one('Booking rate', (day) => day.booking_rate ?? 0)]}
          format={percent}
        />
      )}
      <Chart
        title="Cost"
        total={dollars(total.cost)}
        days={days}
        series={[one('Cost', (day) => day.cost)]}
        format={dollars}
      />
    </div>
  );
}

export function Trends({ period }: { period?: string }): VNode {
  const days = oneOf(PERIODS, period) ?? '30';
  const { today } = useSite().clock;
  const range = { from: addDays(today, 1 - Number(days)), until: today };
  const statistics = useRead('GET call-statistics', range, { placeholderData: keepPreviousData });
  return (
    <section class="stack" aria-labelledby="trends">
      <header class="section-head">
        <h2 id="trends">Over time</h2>
        <Segments label="Period" value={days} options={PERIODS} onChange={(value) => setQuery({ days: value })} />
      </header>
      <Loaded of={statistics}>{(loaded) => <Charts statistics={loaded} />}</Loaded>
    </section>
  );
}
