import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { dayLabel } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import type { Tone } from '../../ui/page.tsx';

export interface Series {
  label: string;
  tone?: Tone;
  /** One for each day. */
  values: number[];
}

interface ChartProps {
  title: string;
  /** The figure for the whole period. */
  total: string;
  days: string[];
  series: Series[];
  format?: (value: number) => string;
}

/** A bar for each day, stacked by series. Pointing at a day shows its figures; a screen reader gets them as a table. */
export function Chart({ title, total, days, series, format = String }: ChartProps): VNode {
  const [pointed, setPointed] = useState<number>();
  const sums = days.map((_, at) => series.reduce((sum, { values }) => sum + (values[at] ?? 0), 0));
  const top = Math.max(...sums);
  const isStacked = series.some(({ tone }) => tone);

  function figuresOn(at: number): string {
    if (!isStacked) return format(sums[at] ?? 0);
    return dotted(...series.map(({ label, values }) => !!values[at] && `${label} ${values[at]}`)) || '0';
  }

  function note(): string | VNode[] {
    if (pointed !== undefined && days[pointed]) return `${dayLabel(days[pointed])}: ${figuresOn(pointed)}`;
    if (top === 0) return 'None in these days';
    if (!isStacked) return `Highest day: ${format(top)}`;
    return series.map(({ label, tone }) => (
      <span key={label} class="key" data-tone={tone}>
        {label}
      </span>
    ));
  }

  return (
    <figure class="chart card">
      <figcaption>
        <span>{title}</span>
        <strong>{total}</strong>
      </figcaption>
      <p class="chart-note" aria-hidden="true">
        {note()}
      </p>
      <div
        class="bars"
        aria-hidden="true"
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
      >
        {days.map((day, at) => (
          <div key={day} data-pointed={at === pointed} onPointerEnter={() => setPointed(at)}>
            {series.map(({ label, tone, values }) => (
              <i key={label} data-tone={tone} style={{ height: `${(100 * (values[at] ?? 0)) / (top || 1)}%` }} />
            ))}
          </div>
        ))}
      </div>
      <p class="axis" aria-hidden="true">
        <span>{days[0] && dayLabel(days[0])}</span>
        <span>Today</span>
      </p>
      <div class="sr-only">
        <table aria-label={`${title} by day`}>
          <tbody>
            {days.map((day, at) => (
              <tr key={day}>
                <th scope="row">{dayLabel(day)}</th>
                <td>{figuresOn(at)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  );
}
