import { Plus, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import type { AppointmentView, TimeOffView } from '#libs/contracts/calendar.ts';
import { addDays } from '#libs/time/day.ts';
import { dayLabel, justBefore } from '../../lib/clock.ts';
import { setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Opener } from '../../ui/dialog.tsx';
import { STATUSES } from './appointment.tsx';
import { BookDialog } from './book.tsx';
import type { Rules } from './rules.ts';
import { TimeOffChip } from './time-off.tsx';

interface WeekProps {
  monday: string;
  rules: Rules;
  appointments: AppointmentView[];
  timeOff: TimeOffView[];
  busy: boolean;
}

function AppointmentChip({ appointment }: { appointment: AppointmentView }): VNode {
  const { clock } = useSite();
  const { id, status, start_time, clashes, address_flag } = appointment;
  const [tone, label] = STATUSES[status];
  return (
    <button type="button" class="chip" data-tone={tone} onClick={() => setQuery({ open: id })}>
      <small>
        {clock.time(start_time)}
        {status !== 'booked' && ` · ${label}`}
        {(clashes || address_flag) && <TriangleAlert role="img" aria-label="Needs a look" />}
      </small>
      <strong dir="auto">{appointment.customer_name ?? 'No customer'}</strong>
      <small>{appointment.service}</small>
    </button>
  );
}

/** Days across and crews down on a wide screen; on a phone, the same markup is one day after another. */
export function Week({ monday, rules, appointments, timeOff, busy }: WeekProps): VNode {
  const { clock, isOwner } = useSite();
  const kept = appointments.filter(({ status }) => status !== 'cancelled');
  // A crew that has left the site file may still have work booked.
  const crews = [...new Set([...rules.crews.map(({ name }) => name), ...kept.map(({ crew }) => crew)])];
  const byDay = Map.groupBy(kept, ({ start_time }) => clock.dayOf(start_time));

  const cell = (day: string, crew: string, open: boolean): VNode => {
    const work = (byDay.get(day) ?? []).filter((each) => each.crew === crew);
    const off = timeOff.filter(
      (each) =>
        (each.crew ?? crew) === crew &&
        clock.dayOf(each.start_time) <= day &&
        day <= clock.dayOf(justBefore(each.end_time)),
    );
    const entries = [...off, ...work].sort((a, b) => Date.parse(a.start_time) - Date.parse(b.start_time));
    return (
      <div key={crew} class="cell" data-empty={entries.length === 0}>
        {crews.length > 1 && <h4>{crew}</h4>}
        {entries.map((entry) =>
          'service' in entry ? (
            <AppointmentChip key={entry.id} appointment={entry} />
          ) : (
            <TimeOffChip key={entry.id} timeOff={entry} day={day} />
          ),
        )}
        {isOwner && open && day >= clock.today && (
          <Opener label="Book" about={`${crew}, ${dayLabel(day)}`} icon={Plus} iconOnly look="quiet">
            {(close) => <BookDialog day={day} crew={crew} onClose={close} />}
          </Opener>
        )}
      </div>
    );
  };

  return (
    <div class="week card" aria-busy={busy} data-solo={crews.length === 1} style={{ '--crews': crews.length }}>
      {crews.length > 1 && (
        <div class="crews" aria-hidden="true">
          <span />
          {crews.map((crew) => (
            <span key={crew}>{crew}</span>
          ))}
        </div>
      )}
      {rules.hours.map((shifts, weekday) => {
        const day = addDays(monday, weekday);
        const open = shifts.length > 0 && !rules.closed.includes(day);
        return (
          <div key={day} class="day" data-closed={!open} aria-current={day === clock.today && 'date'}>
            <h3>
              {dayLabel(day, { weekday: 'short' })} <b>{Number(day.slice(8))}</b>
              {!open && <small>Closed</small>}
            </h3>
            {crews.map((crew) => cell(day, crew, open))}
          </div>
        );
      })}
    </div>
  );
}
