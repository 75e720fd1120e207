import type { VNode } from 'preact';
import type { AppointmentStatus, AppointmentView } from '#libs/contracts/calendar.ts';
import { filled } from '../../lib/api.ts';
import { dotted } from '../../lib/format.ts';
import { useChange, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Button } from '../../ui/controls.tsx';
import { type Closable, Dialog, FormDialog, Opener, type Values } from '../../ui/dialog.tsx';
import { CallLink, CustomerLink, PhoneLink } from '../../ui/links.tsx';
import { Loaded, Problem } from '../../ui/loaded.tsx';
import { Badge, Facts, Row, type Tone } from '../../ui/page.tsx';
import { toast } from '../../ui/toast.tsx';
import { crewsFor, useRules } from './rules.ts';
import { requireTime, SlotPicker } from './slot-picker.tsx';

export const STATUSES: Record<AppointmentStatus, [Tone, string]> = {
  booked: ['info', 'Booked'],
  done: ['good', 'Done'],
  no_show: ['warn', 'No-show'],
  cancelled: ['plain', 'Cancelled'],
};

interface Props {
  appointment: AppointmentView;
}

function StatusBadge({ appointment }: Props): VNode {
  const [tone, label] = STATUSES[appointment.status];
  return <Badge tone={tone}>{label}</Badge>;
}

export function AppointmentRow({ appointment, ofCustomer }: Props & { ofCustomer?: boolean }): VNode {
  const { clock, href } = useSite();
  const { id, service, start_time, customer_name, address } = appointment;
  return (
    <Row
      title={ofCustomer ? service : (customer_name ?? 'No customer')}
      href={href('schedule', { day: clock.dayOf(start_time), open: id })}
      badges={ofCustomer && <StatusBadge appointment={appointment} />}
      detail={dotted(!ofCustomer && service, address)}
      aside={
        <>
          <span>{clock.date(start_time)}</span>
          <span>{clock.time(start_time)}</span>
        </>
      }
    />
  );
}

function MoveDialog({ appointment, onClose, onMoved }: Props & Closable & { onMoved: () => void }): VNode {
  const { send, clock } = useSite();
  const rules = useRules().data;
  const day = clock.dayOf(appointment.start_time);

  async function move(values: Values): Promise<void> {
    requireTime(values);
    const moved = await send('POST appointments/:id/move', { id: appointment.id, ...filled(values) });
    toast(`Moved: ${clock.dateTime(moved.start_time)}.`);
    onMoved();
  }

  return (
    <FormDialog title="Move the appointment" submit="Move" onClose={onClose} onSubmit={move}>
      <SlotPicker
        appointment_id={appointment.id}
        day={clock.notPast(day)}
        crew={appointment.crew}
        crews={rules ? crewsFor(rules, appointment.service) : []}
      />
    </FormDialog>
  );
}

function Changes({ appointment, onClose }: Props & Closable): VNode {
  const { send } = useSite();
  const mark = useChange((status: string) => send('POST appointments/:id/mark', { id: appointment.id, status }), {
    onDone: onClose,
  });
  const marker = (label: string, status: AppointmentStatus): VNode => (
    <Button label={label} busy={mark.busy} onClick={() => mark.run(status)} />
  );
  return (
    <>
      {mark.error && <Problem error={mark.error} />}
      {appointment.status === 'booked' ? (
        <footer class="actions">
          <Opener label="Cancel" about="this appointment" look="danger">
            {(close) => (
              <FormDialog
                title="Cancel this appointment?"
                submit="Cancel appointment"
                done="Appointment cancelled."
                danger
                onClose={close}
                onSubmit={() => send('POST appointments/:id/cancel', { id: appointment.id }).then(onClose)}
              >
                <p>Its time becomes free for other callers.</p>
              </FormDialog>
            )}
          </Opener>
          {marker('No-show', 'no_show')}
          {marker('Mark done', 'done')}
          <Opener label="Move" look="primary">
            {(close) => <MoveDialog appointment={appointment} onClose={close} onMoved={onClose} />}
          </Opener>
        </footer>
      ) : (
        <footer class="actions">{marker('Take the mark back', 'booked')}</footer>
      )}
    </>
  );
}

function Details({ appointment }: Props): VNode {
  const { clock } = useSite();
  const { customer_id, customer_name, customer_phone, vapi_call_id, start_time, end_time } = appointment;
  return (
    <>
      {appointment.clashes && (
        <p class="notice" data-tone="warn">
          It overlaps another of this crew's appointments.
        </p>
      )}
      {appointment.address_flag && (
        <p class="notice" data-tone="warn">
          {appointment.address_flag}
        </p>
      )}
      <Facts
        of={[
          ['Status', <StatusBadge appointment={appointment} />],
          ['When', `${clock.dateTime(start_time)} – ${clock.time(end_time)}`],
          ['Crew', appointment.crew],
          ['Customer', customer_id && <CustomerLink id={customer_id} name={customer_name} />],
          ['Number', customer_phone && <PhoneLink phone={customer_phone} />],
          ['Address', appointment.address],
          ...appointment.answers.map(({ question, answer }): [string, string] => [question, answer]),
          ['Notes', appointment.notes],
          ['Booked', vapi_call_id && <CallLink id={vapi_call_id} label="On a call" />],
        ]}
      />
    </>
  );
}

export function AppointmentDialog({ id, onClose }: Closable & { id: string }): VNode {
  const { isOwner } = useSite();
  const loaded = useRead('GET appointments/:id', { id });
  return (
    <Dialog title={loaded.data?.service ?? 'Appointment'} onClose={onClose}>
      <Loaded of={loaded}>
        {(appointment) => (
          <div class="stack">
            <Details appointment={appointment} />
            {isOwner && appointment.status !== 'cancelled' && <Changes appointment={appointment} onClose={onClose} />}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
