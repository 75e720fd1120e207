import { CalendarDays, Phone } from 'lucide-preact';
import type { VNode } from 'preact';
import { dayLabel, now } from '../../lib/clock.ts';
import { useList } from '../../lib/queries.ts';
import type { PageProps } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Card, Page } from '../../ui/page.tsx';
import { CallRow } from '../calls/call-row.tsx';
import { DoorLog } from '../door/log.tsx';
import { AppointmentRow } from '../schedule/entries.tsx';
import { Attention } from './attention.tsx';
import { Checklist } from './checklist.tsx';
import { Figures } from './figures.tsx';
import { Trends } from './trends.tsx';

const SHOWN = 5;

function LatestCalls(): VNode {
  const { href } = useSite();
  const calls = useList('GET calls', { limit: SHOWN });
  const empty = (
    <Empty icon={Phone} title="No calls yet">
      They appear here as they end.
    </Empty>
  );
  return (
    <Card title="Latest calls" actions={<a href={href('calls')}>All calls</a>}>
      <Rows of={{ ...calls, loadMore: undefined }} empty={empty}>
        {(call) => <CallRow key={call.vapi_call_id} call={call} />}
      </Rows>
    </Card>
  );
}

function ComingUp(): VNode {
  const { href } = useSite();
  const thisHour = `${new Date(now()).toISOString().slice(0, 13)}:00:00Z`;
  const coming = useList('GET appointments', {
    from: thisHour,
    status: 'booked',
    limit: SHOWN,
  });
  return (
    <Card title="Coming up" actions={<a href={href('schedule', { view: 'week' })}>The week</a>}>
      <Rows of={{ ...coming, loadMore: undefined }} empty={<Empty icon={CalendarDays} title="Nothing is booked" />}>
        {(appointment) => <AppointmentRow key={appointment.id} appointment={appointment} />}
      </Rows>
    </Card>
  );
}

export function TodayPage({ query }: PageProps): VNode {
  const { clock, reception, isOwner } = useSite();
  return (
    <Page title="Today" subtitle={dayLabel(clock.today, { weekday: 'long', month: 'long', day: 'numeric' })}>
      {isOwner && <Checklist />}
      <Figures />
      <Attention />
      <div class="columns">
        <LatestCalls />
        {reception ? <ComingUp /> : <DoorLog latest={SHOWN} />}
      </div>
      <Trends period={query.days} />
    </Page>
  );
}
