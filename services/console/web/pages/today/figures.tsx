import type { VNode } from 'preact';
import { atLeast, counted, dollars, percent } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';

interface FigureProps {
  label: string;
  href: string;
  value: string | number | undefined;
  note: string | undefined;
  alarming?: boolean;
}

function Figure({ label, href, value, note, alarming }: FigureProps): VNode {
  return (
    <a class="figure card" href={href}>
      <span>{label}</span>
      <strong>{value ?? '–'}</strong>
      <small data-alarming={alarming}>{note}</small>
    </a>
  );
}

function CallFigures(): VNode {
  const { clock, href, reception, door } = useSite();
  const today = { from: clock.today, until: clock.today };
  const total = useRead('GET call-statistics', today).data?.total;
  return (
    <>
      <Figure
        label="Calls"
        href={href('calls', today)}
        value={total?.calls}
        note={total && `${dollars(total.cost)} spent`}
      />
      {reception && (
        <Figure
          label="Booked by phone"
          href={href('calls', { ...today, outcome: 'booked' })}
          value={total && (total.outcomes.booked ?? 0)}
          note={
            total &&
            (total.booking_rate === null
              ? 'No calls yet'
              : `${percent(total.booking_rate)} of ${door ? counted(total.reception_calls, 'reception call') : 'calls'}`)
          }
        />
      )}
    </>
  );
}

function CallbackFigures(): VNode {
  const { href } = useSite();
  const open = useRead('GET callbacks', { status: 'open', limit: 99 }).data;
  const overdue = useRead('GET callbacks', { status: 'overdue', limit: 99 }).data;
  const late = !!overdue?.items.length;
  return (
    <>
      <Figure
        label="Open callbacks"
        href={href('inbox', { kind: 'callback' })}
        value={open && atLeast(open)}
        note="Promised to callers"
      />
      <Figure
        label="Overdue callbacks"
        href={href('inbox', { status: 'overdue' })}
        value={overdue && atLeast(overdue)}
        note={overdue && (late ? 'Past the promised time' : 'All on time')}
        alarming={late}
      />
    </>
  );
}

function VisitorFigure(): VNode {
  const { clock, href } = useSite();
  const log = useRead('GET door-log', { limit: 200 }).data;
  const items = log?.items.filter(({ at }) => clock.dayOf(at) === clock.today);
  return (
    <Figure
      label="Visitors"
      href={href('door')}
      value={log && items && atLeast({ items, next: items.length === log.items.length ? log.next : null })}
      note={items && `${items.filter(({ decision }) => decision === 'granted').length} let in`}
    />
  );
}

export function Figures(): VNode {
  const { reception, door } = useSite();
  return (
    <div class="figures">
      <CallFigures />
      {reception && <CallbackFigures />}
      {door && <VisitorFigure />}
    </div>
  );
}
