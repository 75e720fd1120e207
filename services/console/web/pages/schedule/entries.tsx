// An appointment as lists and calendars show it.
import { Repeat, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import type { AppointmentStatus, AppointmentView, SkipReason } from '#libs/contracts/calendar.ts';
import { dotted } from '../../lib/format.ts';
import { type Route, setQuery, useRoute } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Badge, Row, type Tone } from '../../ui/page.tsx';

export interface OfAppointment {
  appointment: AppointmentView;
}

const STATUSES: Record<AppointmentStatus, [Tone, string]> = {
  booked: ['info', 'Booked'],
  done: ['good', 'Done'],
  no_show: ['warn', 'No-show'],
  cancelled: ['plain', 'Cancelled'],
};

export const SKIP_REASONS: Record<SkipReason, string> = {
  closed: 'you are closed that day',
  time_off: 'that time is blocked',
  taken: 'the crew has other work then',
  paused: 'the series is paused',
};

function statusOf({ status, skipped }: AppointmentView): [Tone, string] {
  return skipped ? ['plain', 'Skipped'] : STATUSES[status];
}

function needsLook({ conflict, clashes, address_flag, status }: AppointmentView): boolean {
  return !!conflict || (status === 'booked' && (clashes || !!address_flag));
}

export function StatusBadge({ appointment }: OfAppointment): VNode {
  const [tone, label] = statusOf(appointment);
  return <Badge tone={tone}>{label}</Badge>;
}

export function Marks({ appointment }: OfAppointment): VNode {
  return (
    <>
      {needsLook(appointment) && <TriangleAlert class="alarming" role="img" aria-label="Needs a look" />}
      {appointment.series_id && <Repeat role="img" aria-label="Repeats" />}
    </>
  );
}

/** An appointment opens over the schedule as a step of its own, so that Back and Close both return to where it was opened. */
export function useHrefOf(): (appointment: AppointmentView) => string {
  const { clock, href } = useSite();
  const { parts, query } = useRoute();
  const [, , section, ...rest] = parts;
  return ({ id, start_time }) =>
    section === 'schedule'
      ? href([section, ...rest].join('/'), { ...query, open: id, back: 1 })
      : href('schedule', { day: clock.dayOf(start_time), open: id, back: 1 });
}

export function closeAppointment({ back }: Route['query']): void {
  setQuery({ open: '', back: '' });
  if (back) history.back();
}

/** Among one customer's, it is named by its service. */
export function AppointmentRow({ appointment, ofCustomer }: OfAppointment & { ofCustomer?: boolean }): VNode {
  const { clock } = useSite();
  const { service, start_time, customer_name, address, conflict } = appointment;
  return (
    <Row
      title={ofCustomer ? service : (customer_name ?? 'No customer')}
      href={useHrefOf()(appointment)}
      badges={
        <>
          {(ofCustomer || appointment.status !== 'booked') && <StatusBadge appointment={appointment} />}
          <Marks appointment={appointment} />
        </>
      }
      detail={dotted(!ofCustomer && service, address)}
      aside={
        <>
          <span>{clock.date(start_time)}</span>
          <span>{clock.time(start_time)}</span>
        </>
      }
    >
      {conflict && <p>{conflict}</p>}
    </Row>
  );
}

/** With `full`, it has room for all that a crew needs on the day. */
export function AppointmentChip({ appointment, href, full }: OfAppointment & { href: string; full?: boolean }): VNode {
  const { clock } = useSite();
  const { status, start_time, end_time, window, address, notes, conflict } = appointment;
  const [tone, label] = statusOf(appointment);
  return (
    <a class="chip" data-tone={tone} href={href}>
      <small>
        <Marks appointment={appointment} />
        {dotted(full ? clock.span(start_time, end_time) : clock.time(start_time), status !== 'booked' && label)}
      </small>
      <strong dir="auto">{appointment.customer_name ?? 'No customer'}</strong>
      <small>
        {dotted(appointment.service, full && window && `Promised ${clock.span(window.start_time, window.end_time)}`)}
      </small>
      {full &&
        [conflict, address, notes].filter(Boolean).map((text) => (
          <span key={text} class="lines" dir="auto">
            {text}
          </span>
        ))}
    </a>
  );
}
