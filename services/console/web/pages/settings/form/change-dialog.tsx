import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import { ApiError } from '../../../lib/api.ts';
import { counted, dotted } from '../../../lib/format.ts';
import { queries, SESSION_KEY } from '../../../lib/queries.ts';
import { useSite } from '../../../lib/site.ts';
import { Check } from '../../../ui/controls.tsx';
import { type Closable, Dialog, Form } from '../../../ui/dialog.tsx';
import { Row } from '../../../ui/page.tsx';
import { toast } from '../../../ui/toast.tsx';

type Stranded = AppointmentView & { reason: string };

function StrandedBookings({ bookings }: { bookings: Stranded[] }): VNode {
  const { clock } = useSite();
  const warning = useRef<HTMLParagraphElement>(null);
  useEffect(() => void warning.current?.scrollIntoView(), []);
  return (
    <>
      <p ref={warning} class="notice" data-tone="warn" role="alert">
        Nothing has changed yet. {counted(bookings.length, 'booking')} would no longer fit.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the focus */}
      <ul class="rows card stranded" tabIndex={0} aria-label="Bookings that would no longer fit">
        {bookings.map(({ id, customer_name, service, crew, start_time, reason }) => (
          <Row key={id} title={customer_name ?? service} aside={clock.dateTime(start_time)}>
            <p class="meta">{dotted(service, crew, reason)}</p>
          </Row>
        ))}
      </ul>
      <Check name="confirm" required>
        Go ahead. They stay booked, and I will move or cancel them.
      </Check>
    </>
  );
}

export interface ChangeDialogProps extends Closable {
  title: string;
  submit?: string;
  danger?: boolean;
  done?: string;
  children: ComponentChildren;
}

/** A change of the settings, which first shows the bookings that it would strand. */
export function ChangeDialog(props: ChangeDialogProps & { send: (confirm?: true) => Promise<unknown> }): VNode {
  const { send, submit = 'Save', done = 'Saved. The next caller gets this.', children, ...dialog } = props;
  const [stranded, setStranded] = useState<Stranded[]>();

  async function run({ confirm }: Record<string, string>): Promise<void> {
    try {
      await send(confirm ? true : undefined);
    } catch (error) {
      if (!(error instanceof ApiError && error.body.stranded)) throw error;
      return setStranded(error.body.stranded as Stranded[]);
    }
    // The session holds the site's name and time zone.
    queries.invalidateQueries({ queryKey: SESSION_KEY });
    toast(done);
    dialog.onClose();
  }

  return (
    <Dialog title={dialog.title} onClose={dialog.onClose}>
      <Form submit={submit} danger={dialog.danger} onSubmit={run}>
        {/* Another value may strand other bookings. */}
        <div class="stack" onInput={() => setStranded(undefined)}>
          {children}
        </div>
        {stranded && <StrandedBookings bookings={stranded} />}
      </Form>
    </Dialog>
  );
}
