import { CalendarOff, ChevronLeft, ChevronRight, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { addDays, isDay, mondayOf } from '#libs/time/day.ts';
import { dayLabel, LOCALE } from '../../lib/clock.ts';
import { atLeast } from '../../lib/format.ts';
import { useList, useRead } from '../../lib/queries.ts';
import { oneOf, type PageProps, setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Button, Segments } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Empty, Loaded, Rows } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { ImportButton } from '../import/dialog.tsx';
import { AppointmentDialog } from './appointment.tsx';
import { BookDialog } from './book.tsx';
import { Day } from './day.tsx';
import { AppointmentRow, closeAppointment, useHrefOf } from './entries.tsx';
import { useRules } from './rules.ts';
import { SeriesList, SeriesPage } from './series.tsx';
import { TimeOffDialog } from './time-off.tsx';
import { Week } from './week.tsx';

const RANGE = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeZone: 'UTC' });
const VIEWS = { day: 'Day', week: 'Week', series: 'Series', conflicts: 'To settle' };

function Days({ from, isWeek, crew }: { from: string; isWeek: boolean; crew?: string }): VNode {
  const [unit, length] = isWeek ? ['week', 7] : ['day', 1];
  const until = addDays(from, length - 1);
  const hrefOf = useHrefOf();
  const rules = useRules();
  // A job of the night before may run on into the first day.
  const appointments = useList('GET appointments', { from: addDays(from, -1), until, limit: 1000 });
  const timeOff = useList('GET time-off', { from, until, limit: 1000 });
  // A week with part of its work missing would look free.
  useEffect(() => void appointments.loadMore?.(), [appointments.data?.length]);
  const busy = appointments.isPlaceholderData || timeOff.isPlaceholderData;
  const go = (days: number) => (): void => setQuery({ day: addDays(from, days) });

  return (
    <>
      <div class="section-head">
        <h2 aria-live="polite">
          {isWeek
            ? RANGE.formatRange(new Date(from), new Date(until))
            : dayLabel(from, { weekday: 'short', month: 'short', day: 'numeric' })}
        </h2>
        <div class="actions">
          <Button label={`Previous ${unit}`} icon={ChevronLeft} iconOnly repeats onClick={go(-length)} />
          <Button label={isWeek ? 'This week' : 'Today'} onClick={() => setQuery({ day: '' })} />
          <Button label={`Next ${unit}`} icon={ChevronRight} iconOnly repeats onClick={go(length)} />
        </div>
      </div>
      <Loaded of={rules}>
        {(rules) => (
          <Loaded of={timeOff}>
            {(timeOff) => (
              <Loaded of={appointments}>
                {(appointments) => {
                  const plan = { rules, timeOff, appointments, busy, hrefOf };
                  return isWeek ? <Week plan={plan} monday={from} /> : <Day plan={plan} day={from} only={crew} />;
                }}
              </Loaded>
            )}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

function Conflicts(): VNode {
  const empty = (
    <Empty title="Nothing to settle">Jobs that time off or a change of settings leaves in conflict wait here.</Empty>
  );
  return (
    <div class="card">
      <Rows of={useList('GET conflicts')} empty={empty}>
        {(appointment) => <AppointmentRow key={appointment.id} appointment={appointment} />}
      </Rows>
    </div>
  );
}

function Schedule({ query }: PageProps): VNode {
  const { clock, isOwner } = useSite();
  const [usual] = useState(() => (matchMedia('(min-width: 760px)').matches ? 'week' : 'day'));
  const view = oneOf(VIEWS, query.view) ?? usual;
  const day = query.day && isDay(query.day) ? query.day : clock.today;
  const from = view === 'week' ? mondayOf(day) : day;
  const conflicts = useRead('GET conflicts', { limit: 50 }).data;
  const count = conflicts?.items.length ? ` (${atLeast(conflicts)})` : '';

  return (
    <Page
      title="Schedule"
      actions={
        isOwner && (
          <>
            <ImportButton kind="appointments" />
            <Opener label="Block time" icon={CalendarOff}>
              {(close) => <TimeOffDialog day={clock.notPast(from)} onClose={close} />}
            </Opener>
            <Opener label="Book" icon={Plus} look="primary">
              {(close) => <BookDialog day={clock.notPast(from)} onClose={close} />}
            </Opener>
          </>
        )
      }
    >
      <div class="views" data-unsettled={!!count}>
        <Segments
          label="View"
          value={view}
          options={{ ...VIEWS, conflicts: VIEWS.conflicts + count }}
          onChange={(view) => setQuery({ view })}
        />
      </div>
      {view === 'series' && <SeriesList />}
      {view === 'conflicts' && <Conflicts />}
      {(view === 'day' || view === 'week') && <Days from={from} isWeek={view === 'week'} crew={query.crew} />}
    </Page>
  );
}

/** An id in the address is that of a series. */
export function SchedulePage({ id, query }: PageProps): VNode {
  return (
    <>
      {id ? <SeriesPage id={id} /> : <Schedule query={query} />}
      {query.open && <AppointmentDialog key={query.open} id={query.open} onClose={() => closeAppointment(query)} />}
    </>
  );
}
