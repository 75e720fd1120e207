import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isDay } from '#libs/time/day.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Button, Check, Field, Segments } from '../../ui/controls.tsx';
import type { Values } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';

/** A new job or a move, as `GET slots` and `GET booking-check` take it. */
interface Wanted {
  service?: string;
  repeat?: string;
  appointment_id?: string;
  scope?: string;
  crew?: string;
}

function NextFree({ wanted, day, onPick }: { wanted: Wanted; day: string; onPick: (day: string) => void }): VNode {
  const { clock } = useSite();
  const next = useRead('GET slots', { ...wanted, from: day, limit: 1 }).data?.items[0]?.start_time;
  return (
    <div class="notice">
      <p>Nothing is free that day.</p>
      {next && <Button label={`Next free: ${clock.date(next)}`} onClick={() => onPick(clock.dayOf(next))} />}
    </div>
  );
}

function FreeTimes({ wanted, day, onDay }: { wanted: Wanted; day: string; onDay: (day: string) => void }): VNode {
  const { clock } = useSite();
  const slots = useRead('GET slots', { ...wanted, from: day, until: day, limit: 300 });
  // The chosen time stays listed once it is taken: after a lost reply this form took it, and may safely ask again.
  const [chosen, setChosen] = useState<string[]>([]);
  return (
    <Loaded of={slots}>
      {({ items }) => {
        const starts = [...new Set([...items.map(({ start_time }) => start_time), ...chosen])].sort();
        if (starts.length === 0) return <NextFree wanted={wanted} day={day} onPick={onDay} />;
        return (
          <fieldset class="slots" aria-label="Time">
            {starts.map((start) => (
              <label key={start}>
                <input type="radio" name="start_time" value={start} required onChange={() => setChosen([start])} />
                {clock.time(start)}
              </label>
            ))}
          </fieldset>
        );
      }}
    </Loaded>
  );
}

/** Says what a time would break, and gives a form's `override` once the owner has agreed to that. */
export function RuleCheck({ of }: { of: Wanted & { start_time: string } }): VNode {
  return (
    <Loaded of={useRead('GET booking-check', of)}>
      {({ status, warning }) => (
        <>
          <p class="notice" role="status" data-tone={{ free: 'good', outside_rules: 'warn', taken: 'bad' }[status]}>
            {warning ?? 'That time is free.'}
          </p>
          {status === 'outside_rules' && (
            <Check key={JSON.stringify(of)} name="override" required>
              Go outside the rules this time
            </Check>
          )}
        </>
      )}
    </Loaded>
  );
}

function AnyTime({ wanted, day }: { wanted: Wanted; day: string }): VNode {
  const [time, setTime] = useState('');
  const start_time = `${day}T${time}:00`;
  return (
    <>
      <Field label="Starts at">
        <input type="time" required value={time} onInput={({ currentTarget }) => setTime(currentTarget.value)} />
      </Field>
      {time && (
        <>
          <input type="hidden" name="start_time" value={start_time} />
          <RuleCheck of={{ ...wanted, start_time }} />
        </>
      )}
    </>
  );
}

interface PickerProps {
  wanted: Wanted;
  service: string;
  day: string;
  crew?: string;
  /** Those that do the service. */
  crews: string[];
}

const KINDS = { free: 'Free times', any: 'Another time' };

/** A form's `crew` and `start_time`: one of the times that the phone would offer, or any other after a warning. */
export function SlotPicker({ service, crews, ...props }: PickerProps): VNode {
  const { clock } = useSite();
  const [day, setDay] = useState(props.day);
  const [kind, setKind] = useState('free');
  const [chosenCrew, setCrew] = useState(props.crew ?? '');
  const crew = crews.includes(chosenCrew) ? chosenCrew : '';
  const wanted = { ...props.wanted, crew };
  return (
    <>
      {crew !== chosenCrew && (
        <p class="notice" role="status" data-tone="warn">
          {chosenCrew} does not do {service}, so it will go to {crews.length === 1 ? crews[0] : 'another crew'}.
        </p>
      )}
      <div class="pair">
        <Field label="Day">
          <input
            type="date"
            required
            min={clock.today}
            value={day}
            onInput={(event) => setDay(event.currentTarget.value)}
          />
        </Field>
        {crews.length > 1 && (
          <Field label="Crew">
            <select name="crew" value={crew} onChange={(event) => setCrew(event.currentTarget.value)}>
              <option value="">Any that is free</option>
              {crews.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
        )}
      </div>
      <Segments label="Which times" value={kind} options={KINDS} onChange={setKind} />
      {isDay(day) && kind === 'any' && <AnyTime wanted={wanted} day={day} />}
      {isDay(day) && kind === 'free' && (
        <FreeTimes key={JSON.stringify([wanted, day])} wanted={wanted} day={day} onDay={setDay} />
      )}
    </>
  );
}

/** Refuses a form that offered no time to choose. */
export function requireTime(values: Values): void {
  if (!values.start_time) throw new Error('Choose a day with a free time, or another time.');
}
