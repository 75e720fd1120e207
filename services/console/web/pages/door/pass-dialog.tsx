import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NewPass, PassKind } from '#libs/contracts/door.ts';
import { addDays } from '#libs/time/day.ts';
import { filled } from '../../lib/api.ts';
import { DAYS } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Check, Field, Segments } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';

export const KINDS: Record<PassKind, string> = { name: 'Name', word: 'Word', pin: 'PIN' };

/** The times hold on each of the pass's days. An end before the start is on the next morning. */
function timesOf(values: Values, today: string): Pick<NewPass, 'from' | 'until' | 'schedule'> {
  const { first_day, last_day, start, end } = values;
  const first = first_day || today;
  const weekdays = DAYS.filter((day) => values[day]);
  const days = weekdays.length === 0 && (start || end) && last_day && last_day > first ? DAYS : weekdays;
  const schedule = days.length > 0 ? { [days.join(', ')]: `${start || '00:00'}-${end || '24:00'}` } : undefined;
  const from = start ? `${first}T${start}` : first;
  const last = last_day || (end && !schedule ? first : undefined);
  if (!last || !end) return { from, until: last, schedule };
  return { from, until: `${addDays(last, Number(end <= (start || '00:00')))}T${end}`, schedule };
}

export function PassDialog({ onClose }: Closable): VNode {
  const { send, clock } = useSite();
  const [kind, setKind] = useState<PassKind>('name');
  const hours = useRead('GET door').data?.hours;

  async function add(values: Values): Promise<void> {
    const { value = '', label = '', host = '', uses = '', after_hours } = values;
    const fields = { ...filled({ value, label, host, uses }), ...timesOf(values, clock.today) };
    toast(`Pass added: ${(await send('POST passes', { ...fields, kind, after_hours: !!after_hours })).value}`);
  }

  return (
    <FormDialog title="Add a pass" submit="Add pass" onClose={onClose} onSubmit={add}>
      <Segments label="Kind" value={kind} options={KINDS} onChange={(chosen) => setKind(chosen as PassKind)} />
      {kind === 'name' ? (
        <Field label="Visitor's full name">
          <input name="value" required maxLength={100} autocomplete="off" />
        </Field>
      ) : (
        <div class="pair">
          <Field label={KINDS[kind]} hint="blank draws one">
            <input name="value" maxLength={100} autocomplete="off" inputMode={kind === 'pin' ? 'numeric' : 'text'} />
          </Field>
          <Field label="Who it is for">
            <input name="label" maxLength={200} />
          </Field>
        </div>
      )}
      <div class="pair">
        <Field label="First day" hint="blank is today">
          <input type="date" name="first_day" />
        </Field>
        <Field label="Last day" hint="optional">
          <input type="date" name="last_day" />
        </Field>
      </div>
      <div class="pair">
        <Field label="From" hint="blank is midnight">
          <input type="time" name="start" />
        </Field>
        <Field label="Until" hint="may be past midnight">
          <input type="time" name="end" />
        </Field>
      </div>
      <fieldset class="weekdays">
        <legend>
          Every week on <small>optional; with no last day, the pass never ends</small>
        </legend>
        {DAYS.map((day) => (
          <Check key={day} name={day}>
            {day}
          </Check>
        ))}
      </fieldset>
      <div class="pair">
        <Field label="Host" hint="optional">
          <input name="host" maxLength={200} />
        </Field>
        <Field label="Uses" hint="blank is any">
          <input type="number" name="uses" min={1} />
        </Field>
      </div>
      {hours && <Check name="after_hours">Also works outside the door's hours ({hours})</Check>}
    </FormDialog>
  );
}
