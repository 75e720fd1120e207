import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AppointmentView, addTimeOff, getBookingRules, TimeOffView } from '#libs/contracts/calendar.ts';
import { filled } from '../../lib/api.ts';
import type { Clock } from '../../lib/clock.ts';
import { counted, dotted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Field, Segments } from '../../ui/controls.tsx';
import { type Closable, Dialog, Form, FormDialog, type Values } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { AppointmentRow } from './appointment.tsx';

export function TimeOffDialog({ day, onClose }: Closable & { day: string }): VNode {
  const { send } = useSite();
  const crews = useRead<typeof getBookingRules>('booking-rules').data?.crews ?? [];
  const [span, setSpan] = useState('days');
  const [clashes, setClashes] = useState<AppointmentView[]>();

  async function block({ first, last, from, until, ...rest }: Values): Promise<void> {
    const [start_time, end_time] = span === 'days' ? [first, last] : [`${first}T${from}:00`, `${first}T${until}:00`];
    const added = await send<typeof addTimeOff>('POST', 'time-off', filled({ start_time, end_time, ...rest }));
    if (added.clashes.length > 0) return setClashes(added.clashes);
    toast('Time blocked.');
    onClose();
  }

  if (clashes) {
    return (
      <Dialog key="clashes" title="Time blocked" onClose={onClose}>
        <div class="stack">
          <p>It holds {counted(clashes.length, 'appointment')}, still booked. Open one to move or cancel it.</p>
          <ul class="rows card">
            {clashes.map((appointment) => (
              <AppointmentRow key={appointment.id} appointment={appointment} />
            ))}
          </ul>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title="Block time" onClose={onClose}>
      <Form submit="Block" onSubmit={block}>
        <Segments
          label="Span"
          value={span}
          options={Object.entries({ days: 'Whole days', hours: 'Some hours' })}
          onChange={setSpan}
        />
        <div class="pair">
          <Field label={span === 'days' ? 'First day' : 'Day'}>
            <input type="date" name="first" required defaultValue={day} />
          </Field>
          {span === 'days' && (
            <Field label="Last day" hint="optional">
              <input type="date" name="last" />
            </Field>
          )}
        </div>
        {span === 'hours' && (
          <div class="pair">
            <Field label="From">
              <input type="time" name="from" required />
            </Field>
            <Field label="Until">
              <input type="time" name="until" required />
            </Field>
          </div>
        )}
        {crews.length > 1 && (
          <Field label="Crew">
            <select name="crew">
              <option value="">Every crew</option>
              {crews.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
        )}
        <Field label="Reason" hint="optional">
          <input name="reason" maxLength={200} />
        </Field>
      </Form>
    </Dialog>
  );
}

/** Whole days are named as days: the midnight that ends one would read as the next. */
function periodOf(clock: Clock, { start_time, end_time }: TimeOffView): string {
  const isMidnight = (moment: string): boolean => clock.dayOf(Date.parse(moment) - 1) !== clock.dayOf(moment);
  if (![start_time, end_time].every(isMidnight)) return `${clock.dateTime(start_time)} – ${clock.dateTime(end_time)}`;
  return [...new Set([clock.date(start_time), clock.date(Date.parse(end_time) - 1)])].join(' – ');
}

export function TimeOffChip({ timeOff, day }: { timeOff: TimeOffView; day: string }): VNode {
  const { send, clock, isOwner } = useSite();
  const [open, setOpen] = useState(false);
  const { id, start_time, end_time, crew, reason } = timeOff;
  const startsInside = clock.dayOf(Date.parse(start_time) - 1) === day;
  const endsInside = clock.dayOf(end_time) === day;
  const start = clock.time(start_time);
  const end = clock.time(end_time);
  const hours = startsInside
    ? endsInside
      ? clock.span(start_time, end_time)
      : `From ${start}`
    : endsInside
      ? `Until ${end}`
      : 'All day';
  return (
    <>
      <button type="button" class="chip off" disabled={!isOwner} onClick={() => setOpen(true)}>
        <small>{hours}</small>
        <strong>{reason ?? 'Blocked'}</strong>
      </button>
      {open && (
        <FormDialog
          title={reason ?? 'Blocked time'}
          submit="Open this time again"
          done="That time is open again."
          onClose={() => setOpen(false)}
          onSubmit={() => send('DELETE', `time-off/${id}`)}
        >
          <p>{dotted(periodOf(clock, timeOff), crew ?? 'Every crew')}</p>
        </FormDialog>
      )}
    </>
  );
}
