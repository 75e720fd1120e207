import type { VNode } from 'preact';
import type { AppointmentStatus } from '#libs/contracts/calendar.ts';
import { now } from '../../lib/clock.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { type Closable, Dialog, Opener } from '../../ui/dialog.tsx';
import { CallLink, CustomerLink, PhoneLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Facts } from '../../ui/page.tsx';
import { CancelDialog, EditDialog, MoveDialog } from './changes.tsx';
import { type OfAppointment, SKIP_REASONS, StatusBadge } from './entries.tsx';
import { History } from './history.tsx';
import { REPEAT_LABELS } from './rules.ts';

function Conflict({ appointment: { id, conflict, series_id, skipped } }: OfAppointment): VNode {
  const { send, isOwner } = useSite();
  const keep = (scope: string): Promise<unknown> => send('POST appointments/:id/keep', { id, scope });
  return (
    <div class="notice" data-tone="warn">
      <p>{conflict}</p>
      {isOwner && (
        <div class="actions">
          <Action label={skipped ? 'Leave it skipped' : 'Keep it as it is'} run={() => keep('one')} />
          {series_id && <Action label="Also those that follow" run={() => keep('following')} />}
        </div>
      )}
    </div>
  );
}

function Details({ appointment }: OfAppointment): VNode {
  const { clock, href } = useSite();
  const { customer_id, customer_name, customer_phone, vapi_call_id, start_time, end_time } = appointment;
  const { conflict, skipped, window, series_id, repeat, booked_by, notes } = appointment;
  const warnings = [
    !conflict && skipped && `This visit is skipped, because ${SKIP_REASONS[skipped]}.`,
    !conflict && appointment.clashes && "It overlaps another of this crew's appointments.",
    appointment.address_flag,
  ];
  return (
    <>
      {conflict && <Conflict appointment={appointment} />}
      {warnings.filter(Boolean).map((warning) => (
        <p key={warning} class="notice" data-tone="warn">
          {warning}
        </p>
      ))}
      <Facts
        of={[
          ['Status', <StatusBadge appointment={appointment} />],
          ['When', `${clock.dateTime(start_time)} – ${clock.time(end_time)}`],
          ['Promised', window && `To arrive ${clock.span(window.start_time, window.end_time)}`],
          ['Repeats', repeat && <a href={href(`schedule/${series_id}`)}>{REPEAT_LABELS[repeat]}</a>],
          ['Crew', appointment.crew],
          ['Customer', customer_id && <CustomerLink id={customer_id} name={customer_name} />],
          ['Number', customer_phone && <PhoneLink phone={customer_phone} />],
          ['Address', appointment.address],
          ...appointment.answers.map(({ question, answer }): [string, string] => [question, answer]),
          ['Notes', notes && <span class="lines">{notes}</span>],
          ['Price', appointment.price],
          ['Was told', appointment.terms.join(' ')],
          ['Booked', vapi_call_id && <CallLink id={vapi_call_id} label="On a call" />],
          ['Booked by', booked_by && <CustomerLink id={booked_by} name="Another customer" />],
        ]}
      />
    </>
  );
}

function Actions({ appointment }: OfAppointment): VNode {
  const { send } = useSite();
  const { id, status, skipped, start_time } = appointment;

  const marker = (label: string, status: AppointmentStatus): VNode => (
    <Action key={status} label={label} run={() => send('POST appointments/:id/mark', { id, status })} />
  );
  const isBooked = status === 'booked';
  return (
    <footer class="actions">
      {isBooked && (
        <Opener label="Cancel" about="this appointment" look="danger">
          {(close) => <CancelDialog appointment={appointment} onClose={close} />}
        </Opener>
      )}
      {isBooked && Date.parse(start_time) <= now() && [marker('No-show', 'no_show'), marker('Mark done', 'done')]}
      {(status === 'done' || status === 'no_show') && marker('Take the mark back', 'booked')}
      {status !== 'cancelled' && (
        <Opener label="Edit">{(close) => <EditDialog appointment={appointment} onClose={close} />}</Opener>
      )}
      {(isBooked || skipped) && (
        <Opener label="Move" look="primary">
          {(close) => <MoveDialog appointment={appointment} onClose={close} />}
        </Opener>
      )}
    </footer>
  );
}

/** It stays open after a change, which then stands in its history with Undo. */
export function AppointmentDialog({ id, onClose }: Closable & { id: string }): VNode {
  const { isOwner } = useSite();
  const loaded = useRead('GET appointments/:id', { id });
  return (
    <Dialog title={loaded.data?.service ?? 'Appointment'} onClose={onClose}>
      <Loaded of={loaded}>
        {(appointment) => (
          <div class="stack">
            <Details appointment={appointment} />
            {isOwner && <Actions appointment={appointment} />}
            <History appointment={appointment} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
