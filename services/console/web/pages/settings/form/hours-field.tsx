import { Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { WeeklyHours } from '#libs/time/hours.ts';
import { Button } from '../../../ui/controls.tsx';
import { clockTime, runsOf, weekdayLabel } from '../words.ts';
import { useSetting } from './draft.ts';
import { type FieldProps, Group, Optional, Tick } from './fields.tsx';

type Times = [from: string, until: string];
type Week = Times[][];

const DAY_KEYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

function weekOf(hours: WeeklyHours): Week {
  return hours.map((shifts) => shifts.map(({ start, end }) => [clockTime(start), clockTime(end)]));
}

function endsNextDay([from, until]: Times): boolean {
  return !!until && until < from && until !== '00:00';
}

/** The site file takes an end before a morning's start for a slip, unless it says "am". */
function writeShift(times: Times): string {
  const [from, until] = times;
  return endsNextDay(times) && until < '12:00'
    ? `${from}-${Number(until.slice(0, 2)) || 12}${until.slice(2)}am`
    : times.join('-');
}

function writeWeek(week: Week): Record<string, string> | Error {
  const unclear = week.findIndex((day) =>
    day.some(([from, until]) => !from || !until || (from === until && from !== '00:00')),
  );
  if (unclear >= 0) return new Error(`Give ${weekdayLabel(unclear)} a start and a different end.`);
  const open = runsOf(week.map((day) => day.map(writeShift).join(', '))).filter(({ value }) => value);
  return Object.fromEntries(
    open.map(({ first, last, value }) => [[...new Set([DAY_KEYS[first], DAY_KEYS[last]])].join('-'), value]),
  );
}

function Day(props: { name: string; shifts: Times[]; usual: Times[]; onChange: (shifts: Times[]) => void }): VNode {
  const { name, shifts, usual, onChange } = props;
  const time = (at: number, end: 0 | 1): VNode => (
    <input
      type="time"
      aria-label={`${name} ${end ? 'until' : 'from'}${at > 0 ? `, part ${at + 1}` : ''}`}
      value={shifts[at]?.[end]}
      onInput={({ currentTarget }) => onChange(shifts.with(at, shifts[at]?.with(end, currentTarget.value) as Times))}
    />
  );
  return (
    <div class="weekday">
      <Tick checked={shifts.length > 0} onChange={(on) => onChange(on ? usual : [])}>
        {name}
      </Tick>
      <div class="setting">
        {shifts.map((times, at) => (
          <div key={at} class="span">
            {time(at, 0)}
            {time(at, 1)}
            {at === 0 ? (
              <Button
                label="Add hours"
                about={name}
                icon={Plus}
                iconOnly
                look="quiet"
                onClick={() => onChange([...shifts, ['', '']])}
              />
            ) : (
              <Button
                label="Remove hours"
                about={name}
                icon={X}
                iconOnly
                look="quiet"
                onClick={() => onChange(shifts.toSpliced(at, 1))}
              />
            )}
            {endsNextDay(times) && <small class="muted">This ends the next day.</small>}
          </div>
        ))}
      </div>
    </div>
  );
}

export function HoursField({ start = [], ...field }: FieldProps & { start?: WeeklyHours }): VNode {
  const { initial, set } = useSetting<WeeklyHours>(field.name);
  const [week, setWeek] = useState(weekOf(initial ?? start));
  const usual: Times[] = week.find((day) => day.length > 0) ?? [['09:00', '17:00']];
  function change(next: Week): void {
    setWeek(next);
    set(writeWeek(next));
  }
  return (
    <Group {...field}>
      {week.map((shifts, weekday) => (
        <Day
          key={weekday}
          name={weekdayLabel(weekday)}
          shifts={shifts}
          usual={usual}
          onChange={(day) => change(week.with(weekday, day))}
        />
      ))}
    </Group>
  );
}

/** Hours that may be left out. `start` is what they are when they are turned on. */
export function OwnHoursField({ ask, start, ...field }: FieldProps & { ask: string; start: WeeklyHours }): VNode {
  return (
    <Optional name={field.name} label={ask} start={writeWeek(weekOf(start))}>
      <HoursField {...field} start={start} />
    </Optional>
  );
}

export function onWeekdays(start: number, end: number): WeeklyHours {
  return DAY_KEYS.map((_, weekday) => (weekday < 5 ? [{ start, end }] : []));
}
