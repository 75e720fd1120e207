import type { VNode } from 'preact';
import type { Reply, Wire } from '#libs/api-client/routes.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import type { Doubtful } from '#libs/contracts/person.ts';
import { countsInWords, LINK_WORDS } from '#libs/text/erasure-words.ts';
import { counted, dotted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Check } from '../../ui/controls.tsx';
import { type Closable, Dialog, Form, FormDialog, Opener, type Values } from '../../ui/dialog.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Card, Row } from '../../ui/page.tsx';

const JOBS_SHOWN = 5;

function Points({ of }: { of: string[] }): VNode {
  return (
    <ul class="points">
      {of.map((point) => (
        <li key={point}>{point}</li>
      ))}
    </ul>
  );
}

function Findings({ goes, cancelled, maybe, stays }: Reply<'GET customers/:id/erase'>): VNode {
  const { clock, href } = useSite();
  const jobs = cancelled
    .slice(0, JOBS_SHOWN)
    .map(({ service, start_time }) => dotted(service, clock.dateTime(start_time)));
  if (cancelled.length > JOBS_SHOWN) jobs.push(`And ${cancelled.length - JOBS_SHOWN} more`);
  return (
    <>
      <p>This deletes {countsInWords(goes)}, with their recordings and texts.</p>
      {cancelled.length > 0 && (
        <div class="notice" data-tone="warn">
          <div>
            <strong>{counted(cancelled.length, 'coming appointment')} will be cancelled</strong>
            <Points of={jobs} />
          </div>
        </div>
      )}
      {maybe.length > 0 && (
        <fieldset class="options">
          <legend>These only may be theirs. Tick any to erase too.</legend>
          {maybe.map(({ kind, id, about, at, link }) => (
            <Check key={id} name={id}>
              <span>
                {dotted(about, at && clock.dateTime(at), LINK_WORDS[link])}{' '}
                {kind === 'call' && (
                  <a href={href(`calls/${id}`)} target="_blank" rel="noreferrer">
                    Open
                  </a>
                )}
              </span>
            </Check>
          ))}
        </fieldset>
      )}
      <div>
        <strong>What stays</strong>
        <Points of={stays} />
      </div>
    </>
  );
}

export function EraseDialog({ customer: { id, name }, onClose }: Closable & { customer: CustomerView }): VNode {
  const { send, href } = useSite();
  const preview = useRead('GET customers/:id/erase', { id });

  async function erase({ sure: _sure, ...ticked }: Values): Promise<void> {
    const erasure = await send('POST customers/:id/erase', { id, include: Object.keys(ticked) });
    location.replace(href('customers', { erasure: erasure.id }));
  }

  return (
    <Dialog title={`Erase ${name}?`} onClose={onClose}>
      <Loaded of={preview}>
        {(findings) => (
          <Form submit="Erase" danger onClose={onClose} onSubmit={erase}>
            <Findings {...findings} />
            <Check name="sure" required>
              I understand that this cannot be undone
            </Check>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}

function LeftRow({ customerId, left }: { customerId: string | null; left: Wire<Doubtful> }): VNode {
  const { send, href, clock, isOwner } = useSite();
  const { kind, id, at, link } = left;
  const title = {
    call: 'A call',
    appointment: 'The title and notes of an appointment',
    number: `Texts with the number ${id}`,
  }[kind];
  const detail = dotted(at && clock.dateTime(at), LINK_WORDS[link]);

  async function erase(customer: string): Promise<void> {
    const erasure = await send('POST customers/:id/erase', { id: customer, include: [id] });
    location.replace(href('customers', { erasure: erasure.id }));
  }

  const action = isOwner && customerId && kind !== 'number' && (
    <Opener label="Erase" about={dotted(title, detail)} look="danger">
      {(close) => (
        <FormDialog title="Erase this too?" submit="Erase" danger onClose={close} onSubmit={() => erase(customerId)}>
          <p>{title} will be erased for good.</p>
        </FormDialog>
      )}
    </Opener>
  );
  return (
    <Row
      title={title}
      detail={
        <>
          {detail} {kind === 'call' && <CallLink id={id} />}
        </>
      }
      actions={action}
    />
  );
}

/** How far an erasure has got, what it did not reach, and what is left for the owner to do. */
export function ErasureNotice({ id }: { id: string }): VNode {
  const erasure = useRead('GET erasures/:id', { id }, { refetchInterval: 3000 });
  return (
    <Loaded of={erasure}>
      {({ status, left_at_vapi, left, stays, customer_id }) => (
        <>
          <div
            class="notice"
            role="status"
            data-tone={status === 'running' || left_at_vapi.length > 0 ? 'warn' : 'good'}
          >
            <div>
              <strong>
                {status === 'running'
                  ? 'Erasing. It goes on by itself, even if you leave this page.'
                  : 'The customer is erased.'}
              </strong>
              <Points of={stays} />
              {left_at_vapi.length > 0 && (
                <p>
                  Delete {counted(left_at_vapi.length, 'call')} at Vapi yourself: {left_at_vapi.join(', ')}.
                </p>
              )}
            </div>
          </div>
          {left.length > 0 && (
            <Card title="These may be theirs, and were left">
              <ul class="rows">
                {left.map((each) => (
                  <LeftRow key={each.id} customerId={customer_id} left={each} />
                ))}
              </ul>
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
