import { CalendarOff, ChevronLeft, ChevronRight, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { addDays, isDay, mondayOf } from '#libs/time/day.ts';
import { LOCALE } from '../../lib/clock.ts';
import { useList } from '../../lib/queries.ts';
import { type PageProps, setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Button } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { AppointmentDialog } from './appointment.tsx';
import { BookDialog } from './book.tsx';
import { useRules } from './rules.ts';
import { TimeOffDialog } from './time-off.tsx';
import { Week } from './week.tsx';

const RANGE = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeZone: 'UTC' });

export function SchedulePage({ query }: PageProps): VNode {
  const { clock, isOwner } = useSite();
  const from = mondayOf(query.day && isDay(query.day) ? query.day : clock.today);
  const until = addDays(from, 6);
  const rules = useRules();
  const appointments = useList('GET appointments', { from, until, limit: 1000 });
  const timeOff = useList('GET time-off', { from, until, limit: 1000 });
  // A week with part of its work missing would look free.
  useEffect(() => void appointments.loadMore?.(), [appointments.data?.length]);
  const busy = appointments.isPlaceholderData || timeOff.isPlaceholderData;
  const firstDay = clock.notPast(from);

  return (
    <Page
      title="Schedule"
      actions={
        isOwner && (
          <>
            <Opener label="Block time" icon={CalendarOff}>
              {(close) => <TimeOffDialog day={firstDay} onClose={close} />}
            </Opener>
            <Opener label="Book" icon={Plus} look="primary">
              {(close) => <BookDialog day={firstDay} onClose={close} />}
            </Opener>
          </>
        )
      }
    >
      <div class="section-head">
        <h2 aria-live="polite">{RANGE.formatRange(new Date(from), new Date(until))}</h2>
        <div class="actions">
          <Button
            label="Previous week"
            icon={ChevronLeft}
            iconOnly
            onClick={() => setQuery({ day: addDays(from, -7) })}
          />
          <Button label="This week" onClick={() => setQuery({ day: '' })} />
          <Button label="Next week" icon={ChevronRight} iconOnly onClick={() => setQuery({ day: addDays(from, 7) })} />
        </div>
      </div>
      <Loaded of={rules}>
        {(rules) => (
          <Loaded of={timeOff}>
            {(timeOff) => (
              <Loaded of={appointments}>
                {(items) => <Week monday={from} rules={rules} timeOff={timeOff} appointments={items} busy={busy} />}
              </Loaded>
            )}
          </Loaded>
        )}
      </Loaded>
      {query.open && <AppointmentDialog id={query.open} onClose={() => setQuery({ open: '' })} />}
    </Page>
  );
}
