import { Phone, SearchX } from 'lucide-preact';
import type { VNode } from 'preact';
import { isDay } from '#libs/time/day.ts';
import { useList } from '../../lib/queries.ts';
import { oneOf, type PageProps, setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { SearchBox, Select } from '../../ui/controls.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { BlockedPage } from './blocked.tsx';
import { CallPage } from './call-page.tsx';
import { CallRow, OUTCOMES } from './call-row.tsx';

const LINES = { reception: 'Reception', door: 'Door' };

function DayFilter({ name, label, value }: { name: string; label: string; value?: string }): VNode {
  return (
    <label class="day-filter">
      <span>{label}</span>
      <input type="date" value={value ?? ''} onChange={(event) => setQuery({ [name]: event.currentTarget.value })} />
    </label>
  );
}

function CallList({ query }: PageProps): VNode {
  const site = useSite();
  const { q } = query;
  const [outcome, line] = [oneOf(OUTCOMES, query.outcome), oneOf(LINES, query.line)];
  const [from, until] = [query.from, query.until].map((day) => (day && isDay(day) ? day : undefined));
  const filters = { q, outcome, line, from, until };
  const calls = useList('GET calls', filters);
  const outcomes = Object.entries(OUTCOMES)
    .filter(([, each]) => !each.line || site[each.line])
    .map(([outcome, { label }]) => [outcome, outcome === 'no_action' ? 'Other' : label]);
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} title="No call matches">
      Try fewer words, or <a href={site.href('calls')}>clear the filters</a>.
    </Empty>
  ) : (
    <Empty icon={Phone} title="No calls yet">
      Each call appears here as it ends, with its transcript and recording.
    </Empty>
  );
  return (
    <Page
      title="Calls"
      actions={
        site.reception && (
          <a class="button" href={site.href('calls/blocked')}>
            Blocked numbers
          </a>
        )
      }
    >
      <search class="toolbar">
        <SearchBox label="Search name, number or words" value={q} />
        <Select
          label="Outcome"
          value={outcome ?? ''}
          options={{ '': 'Any outcome', ...Object.fromEntries(outcomes) }}
          onChange={(value) => setQuery({ outcome: value })}
        />
        {site.reception && site.door && (
          <Select
            label="Line"
            value={line ?? ''}
            options={{ '': 'Both lines', ...LINES }}
            onChange={(value) => setQuery({ line: value })}
          />
        )}
        <div class="days">
          <DayFilter name="from" label="From" value={from} />
          <DayFilter name="until" label="To" value={until} />
        </div>
      </search>
      <div class="card">
        <Rows of={calls} empty={empty}>
          {(call) => <CallRow key={call.vapi_call_id} call={call} />}
        </Rows>
      </div>
    </Page>
  );
}

export function CallsPage({ id, query }: PageProps): VNode {
  if (id === 'blocked') return <BlockedPage />;
  return id ? <CallPage id={id} /> : <CallList query={query} />;
}
