import { Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import type { SeriesView } from '#libs/contracts/calendar.ts';
import { filled } from '../../lib/api.ts';
import { dayLabel, LOCALE } from '../../lib/clock.ts';
import { dotted, words } from '../../lib/format.ts';
import { useList, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Field } from '../../ui/controls.tsx';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { CustomerLink } from '../../ui/links.tsx';
import { Empty, Loaded, Rows } from '../../ui/loaded.tsx';
import { Badge, Card, Facts, Page, Row } from '../../ui/page.tsx';
import { AppointmentRow } from './entries.tsx';

const TIME = new Intl.DateTimeFormat(LOCALE, { timeStyle: 'short', timeZone: 'UTC' });
const TONES = { active: 'good', paused: 'warn', ended: 'plain' } as const;

const patternOf = ({ pattern, time }: SeriesView): string =>
  `${words(pattern)} at ${TIME.format(new Date(`2000-01-01T${time}Z`))}`;
const fullDay = (day: string | null): string | null => day && dayLabel(day, { dateStyle: 'medium' });

function SeriesBadge({ series: { status, paused_until } }: { series: SeriesView }): VNode {
  const until = status === 'paused' && paused_until ? ` through ${dayLabel(paused_until)}` : '';
  return <Badge tone={TONES[status]}>{words(status) + until}</Badge>;
}

export function SeriesList(): VNode {
  const { href } = useSite();
  const empty = (
    <Empty icon={Repeat} title="No standing visits">
      Book a service that repeats, and choose how often.
    </Empty>
  );
  return (
    <div class="card">
      <Rows of={useList('GET series')} empty={empty}>
        {(series) => (
          <Row
            key={series.id}
            title={series.customer_name ?? 'No customer'}
            href={href(`schedule/${series.id}`)}
            badges={series.status !== 'active' && <SeriesBadge series={series} />}
            detail={dotted(series.service, series.crew, series.address)}
          >
            <p>{patternOf(series)}</p>
          </Row>
        )}
      </Rows>
    </div>
  );
}

function Pause({ series: { id, status } }: { series: SeriesView }): VNode | null {
  const { send, clock } = useSite();
  if (status === 'ended') return null;
  if (status === 'paused') {
    return (
      <Action
        label="Resume"
        look="primary"
        done="The series goes on."
        run={() => send('POST series/:id/resume', { id })}
      />
    );
  }
  return (
    <Opener label="Pause">
      {(close) => (
        <FormDialog
          title="Pause this series"
          submit="Pause"
          done="The series is paused."
          onClose={close}
          onSubmit={(values) => send('POST series/:id/pause', { id, ...filled(values) })}
        >
          <p>Its coming visits are skipped, and others may book their times until you resume it.</p>
          <Field label="Last day to skip" hint="optional">
            <input type="date" name="until" min={clock.today} />
          </Field>
        </FormDialog>
      )}
    </Opener>
  );
}

export function SeriesPage({ id }: { id: string }): VNode {
  const { clock, href, isOwner } = useSite();
  const loaded = useRead('GET series/:id', { id });
  const visits = useList('GET appointments', { series_id: id, from: clock.today, limit: 12 });
  const { data } = loaded;
  return (
    <Page
      title={data?.service ?? 'Series'}
      subtitle={data && patternOf(data)}
      back={['Series', href('schedule', { view: 'series' })]}
      actions={isOwner && data && <Pause series={data} />}
    >
      <Loaded of={loaded}>
        {(series) => (
          <div class="with-aside aside-first">
            <div class="card">
              <Facts
                of={[
                  ['Status', <SeriesBadge series={series} />],
                  ['Customer', <CustomerLink id={series.customer_id} name={series.customer_name} />],
                  ['Crew', series.crew],
                  ['Address', series.address],
                  ['First day', fullDay(series.first_day)],
                  ['Last day', fullDay(series.last_day) ?? 'It has no end'],
                ]}
              />
            </div>
            <Card title="Coming visits">
              {isOwner && (
                <p class="notice">Open a visit to move, change or cancel it, alone or with all that follow.</p>
              )}
              <Rows of={visits} empty={<Empty title="No coming visits" />}>
                {(visit) => <AppointmentRow key={visit.id} appointment={visit} ofCustomer />}
              </Rows>
            </Card>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
