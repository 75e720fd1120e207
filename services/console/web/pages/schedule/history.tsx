import { Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';

import type { Item } from '../../lib/api.ts';
import type { Clock } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Row } from '../../ui/page.tsx';
import type { OfAppointment } from './entries.tsx';

type Entry = Item<'GET appointments/:id/history'>;
type State = NonNullable<Entry['before']>;

const CHANGES: Record<Entry['change'], string> = {
  booked: 'Booked',
  rescheduled: 'Moved',
  cancelled: 'Cancelled',
  edited: 'Changed',
};
const SOURCES: Record<Entry['source'], string> = {
  call: 'On a call',
  owner: 'By the office',
  google: 'In Google Calendar',
  import: 'By an import',
};

/** What a change replaced. */
function replaced(clock: Clock, before: State, after: State): string {
  return dotted(
    before.start_time !== after.start_time && `Was ${clock.dateTime(before.start_time)}`,
    before.crew !== after.crew && `Was with ${before.crew}`,
    before.address !== after.address && `Address was ${before.address ?? 'empty'}`,
    before.notes !== after.notes && (before.notes ? `Notes were: ${before.notes}` : 'Notes added'),
  );
}

/** It asks first, because undoing a booking cancels it, and the customer may be told. */
function Undo({ appointment: { id }, entry, title }: OfAppointment & { entry: Entry; title: string }): VNode {
  const { send } = useSite();
  return (
    <Opener label="Undo" about={title} icon={Undo2} look="quiet">
      {(close) => (
        <FormDialog
          title="Undo the last change?"
          submit="Undo"
          danger={entry.change === 'booked'}
          done="Undone."
          onClose={close}
          onSubmit={() => send('POST appointments/:id/undo', { id })}
        >
          <p>
            {entry.change === 'booked' ? 'The appointment is cancelled' : 'The appointment goes back to how it was'}
            {entry.scope === 'following' && ', with all the visits that follow'}.
          </p>
        </FormDialog>
      )}
    </Opener>
  );
}

export function History({ appointment }: OfAppointment): VNode {
  const { clock, isOwner } = useSite();
  const history = useRead('GET appointments/:id/history', { id: appointment.id });

  const row = (entry: Entry, at: number, entries: Entry[]): VNode => {
    const { change, scope, actor, source, vapi_call_id, before, can_undo } = entry;
    const title = CHANGES[change] + (scope === 'following' ? ', with all that follow' : '');
    return (
      <Row
        key={entries.length - at}
        title={title}
        actions={isOwner && can_undo && <Undo appointment={appointment} entry={entry} title={title} />}
      >
        {before && <p class="lines">{replaced(clock, before, entries[at - 1]?.before ?? appointment)}</p>}
        <p class="meta">
          <span>{clock.dateTime(entry.at)}</span>
          {vapi_call_id ? (
            <CallLink id={vapi_call_id} label={SOURCES.call} />
          ) : (
            <span>{actor ? `By ${actor}` : SOURCES[source]}</span>
          )}
        </p>
      </Row>
    );
  };

  return (
    <Loaded of={history}>
      {({ items }) =>
        items.length > 0 && (
          <section class="history" aria-label="History">
            <h3>History</h3>

            <ul class="rows card">{items.map(row)}</ul>
          </section>
        )
      }
    </Loaded>
  );
}
