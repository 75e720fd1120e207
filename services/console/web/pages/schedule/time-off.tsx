import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TimeOffView } from '#libs/contracts/calendar.ts';
import { filled } from '../../lib/api.ts';
import { type Clock, justBefore } from '../../lib/clock.ts';
import { counted, dotted } from '../../lib/format.ts';
import { setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Field, Segments } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { useRules } from './rules.ts';

export function TimeOffDialog({ day, onClose }: Closable & { day: string }): VNode {
  const { send } = useSite();
  const crews = useRules().data?.crews ?? [];
  const [span, setSpan] = useState('days');

  async function block({ first, last, from, until, crew, reason }: Values): Promise<void> {
    const [start_time, end_time] = span === 'days' ? [first, last] : [`${first}T${from}:00`, `${first}T${until}:00`];
    const { clashes, skipped } = await send(
      'POST time-off',
      filled({ start_time, end_time, crew, reason: reason?.trim() }),
    );
    const hit = clashes.length + skipped.length;
    toast(hit > 0 ? `Time blocked. It leaves ${counted(hit, 'appointment')} to settle.` : 'Time blocked.');
    if (hit > 0) setQuery({ view: 'conflicts' });
  }

  return (
    <FormDialog title="Block time" submit="Block" onClose={onClose} onSubmit={block}>
      <Segments label="Span" value={span} options={{ days: 'Whole days', hours: 'Some hours' }} onChange={setSpan} />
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
    </FormDialog>
  );
}

/** Whole days are named as days, with no times. */
function periodOf(clock: Clock, { start_time, end_time }: TimeOffView): string {
  const isMidnight = (moment: string): boolean => clock.dayOf(justBefore(moment)) !== clock.dayOf(moment);
  if (![start_time, end_time].every(isMidnight)) return `${clock.dateTime(start_time)} – ${clock.dateTime(end_time)}`;
  return [...new Set([clock.date(start_time), clock.date(justBefore(end_time))])].join(' – ');
}

/** The part of one day that is blocked. */
function hoursOn(clock: Clock, { start_time, end_time }: TimeOffView, day: string): string {
  const startsInside = clock.dayOf(justBefore(start_time)) === day;
  const endsInside = clock.dayOf(end_time) === day;
  if (startsInside) return endsInside ? clock.span(start_time, end_time) : `From ${clock.time(start_time)}`;
  return endsInside ? `Until ${clock.time(end_time)}` : 'All day';
}

export function TimeOffChip({ timeOff, day }: { timeOff: TimeOffView; day: string }): VNode {
  const { send, clock, isOwner } = useSite();
  const [open, setOpen] = useState(false);
  const { id, crew, reason } = timeOff;
  return (
    <>
      <button type="button" class="chip off" disabled={!isOwner} onClick={() => setOpen(true)}>
        <small>{hoursOn(clock, timeOff, day)}</small>
        <strong>{reason ?? 'Blocked'}</strong>
      </button>
      {open && (
        <FormDialog
          title={reason ?? 'Blocked time'}
          submit="Open this time again"
          done="That time is open again."
          onClose={() => setOpen(false)}
          onSubmit={() => send('DELETE time-off/:id', { id })}
        >
          <p>{dotted(periodOf(clock, timeOff), crew ?? 'Every crew')}</p>
        </FormDialog>
      )}
    </>
  );
}
