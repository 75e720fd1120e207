import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isDay } from '#libs/time/day.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Button, Field } from '../../ui/controls.tsx';
import type { Values } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';

interface Wanted {
  service?: string;
  appointment_id?: string;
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

/** A form's `crew` and `start_time`, from the times that the phone would offer. */
export function SlotPicker(props: Wanted & { day: string; crews: string[] }): VNode {
  const { clock } = useSite();
  const { service, appointment_id, crews } = props;
  const [day, setDay] = useState(props.day);
  const [chosenCrew, setCrew] = useState(props.crew ?? '');
  const crew = crews.includes(chosenCrew) ? chosenCrew : '';
  const wanted = { service, appointment_id, crew };
  const slots = useRead('GET slots', { ...wanted, from: day, until: day, limit: 300 }, { enabled: isDay(day) });
  return (
    <>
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
      {isDay(day) && (
        <Loaded of={slots}>
          {({ items }) =>
            items.length === 0 ? (
              <NextFree wanted={wanted} day={day} onPick={setDay} />
            ) : (
              <fieldset class="slots" aria-label="Time">
                {items.map(({ start_time }) => (
                  <label key={start_time}>
                    <input type="radio" name="start_time" value={start_time} required />
                    {clock.time(start_time)}
                  </label>
                ))}
              </fieldset>
            )
          }
        </Loaded>
      )}
    </>
  );
}

/** Refuses a form that offered no time to choose. */
export function requireTime(values: Values): void {
  if (!values.start_time) throw new Error('Choose a day with a free time.');
}
