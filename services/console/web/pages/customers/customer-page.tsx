import { CalendarPlus, Download, Merge, Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Reply } from '#libs/api-client/routes.ts';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { addDays } from '#libs/time/day.ts';
import { download } from '../../lib/api.ts';
import { dotted, languageLabel, phoneLabel } from '../../lib/format.ts';
import { statusOf, useList, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { CustomerLink, PhoneLink } from '../../ui/links.tsx';
import { Empty, Loaded, Rows } from '../../ui/loaded.tsx';
import { Badge, Card, Facts, Page } from '../../ui/page.tsx';
import { CallRow } from '../calls/call-row.tsx';
import { CustomerInbox } from '../inbox/page.tsx';
import { BookDialog } from '../schedule/book.tsx';
import { AppointmentRow } from '../schedule/entries.tsx';
import { Changes, Requests } from './changes.tsx';
import { MergeDialog } from './duplicates.tsx';
import { CustomerDialog } from './edit.tsx';
import { EraseDialog } from './erase.tsx';

interface Props {
  customer: CustomerView;
}

const SOURCES: Record<CustomerView['source'], string> = { call: 'On a call', owner: 'By hand', import: 'Imported' };

function Phone({ customer, phone }: Props & { phone: string }): VNode {
  const { send, isOwner } = useSite();
  const spoken = customer.unverified_phones.includes(phone);
  return (
    <p>
      <PhoneLink phone={phone} /> {customer.extensions[phone] && `ext. ${customer.extensions[phone]} `}
      {phone === customer.mobile && <Badge>Mobile</Badge>} {spoken && <Badge tone="warn">Only spoken</Badge>}{' '}
      {spoken && isOwner && (
        <Action
          label="It is theirs"
          about={phone}
          done="That number now identifies them."
          run={() => send('PATCH customers/:id', { id: customer.id, verify_phones: [phone] })}
        />
      )}
    </p>
  );
}

function Email({ customer, email }: Props & { email: string }): VNode {
  const { send, isOwner } = useSite();
  const { id, email_spoken, email_verified } = customer;
  return (
    <p>
      {dotted(email, !email_verified && 'another customer had it first')}{' '}
      {email_spoken && <Badge tone="warn">Given by a caller</Badge>}{' '}
      {email_spoken && isOwner && (
        <Action
          label="It is theirs"
          about={email}
          done="Codes can now be sent to that email."
          run={() => send('PATCH customers/:id', { id, verify_email: true })}
        />
      )}
    </p>
  );
}

function paragraphs(lines: string[]): VNode[] | false {
  return lines.length > 0 && lines.map((line) => <p key={line}>{line}</p>);
}

function Contact({ customer }: { customer: Reply<'GET customers/:id'> }): VNode {
  const { clock } = useSite();
  const { phones, email, language, shares_with } = customer;
  const sharers = shares_with.map(({ id, name, phone }) => (
    <p key={id + phone}>
      <CustomerLink id={id} name={name} /> <span class="muted nowrap">{phoneLabel(phone)}</span>
    </p>
  ));
  return (
    <Card title="Contact" actions={customer.trusted && <Badge tone="good">Trusted</Badge>}>
      <Facts
        of={[
          ['Company', customer.company],
          [
            'Phone',
            phones.length > 0 && phones.map((phone) => <Phone key={phone} customer={customer} phone={phone} />),
          ],
          ['Shared with', sharers.length > 0 && sharers],
          ['Email', email && <Email customer={customer} email={email} />],
          ['Other emails', paragraphs(customer.other_emails)],
          ['Address', paragraphs(customer.addresses)],
          ['Language', language && languageLabel(language)],
          ['Notes', paragraphs(customer.notes?.split('\n') ?? [])],
          ['Added', dotted(clock.date(customer.created_at), SOURCES[customer.source])],
        ]}
      />
    </Card>
  );
}

/** A standing visit is booked many months ahead, so what comes next is listed apart from what has been. */
function Appointments({ customer: { id: customer_id } }: Props): VNode {
  const { today } = useSite().clock;
  const coming = useList('GET appointments', { customer_id, from: today, limit: 5 });
  const past = useList('GET appointments', { customer_id, until: addDays(today, -1), order: 'desc', limit: 5 });
  const row = (appointment: AppointmentView): VNode => (
    <AppointmentRow key={appointment.id} appointment={appointment} ofCustomer />
  );
  return (
    <>
      <Card title="Coming appointments">
        <Rows of={coming} empty={<Empty title="Nothing is booked" />}>
          {row}
        </Rows>
      </Card>
      <Card title="Past appointments">
        <Rows of={past} empty={<Empty title="None yet" />}>
          {row}
        </Rows>
      </Card>
    </>
  );
}

function History({ customer }: Props): VNode {
  const customer_id = customer.id;
  const calls = useList('GET calls', { customer_id, limit: 10 });
  return (
    <div class="stack">
      <Requests id={customer_id} />
      <Appointments customer={customer} />
      <Card title="Calls">
        <Rows of={calls} empty={<Empty title="No calls" />}>
          {(call) => <CallRow key={call.vapi_call_id} call={call} />}
        </Rows>
      </Card>
      <CustomerInbox customer_id={customer_id} />
      <Changes id={customer_id} />
    </div>
  );
}

function RecordActions({ customer }: Props): VNode {
  const site = useSite();
  const save = (): Promise<void> =>
    download(site.open('GET customers/:id/export', { id: customer.id }), `customer-${customer.id}.json`);
  return (
    <Card title="Their record">
      <div class="actions card-text">
        <Opener label="Merge" icon={Merge}>
          {(close) => <MergeDialog customer={customer} onClose={close} />}
        </Opener>
        <Action label="Export" icon={Download} run={save} />
        <Opener label="Erase" icon={Trash2} look="danger">
          {(close) => <EraseDialog customer={customer} onClose={close} />}
        </Opener>
      </div>
    </Card>
  );
}

export function CustomerPage({ id }: { id: string }): VNode {
  const { href, isOwner, clock } = useSite();
  const loaded = useRead('GET customers/:id', { id });
  const missing = statusOf(loaded.error) === 404;
  const customer = missing ? undefined : loaded.data;
  const actions = customer && (
    <>
      <Opener label="Edit" icon={Pencil}>
        {(close) => <CustomerDialog customer={customer} onClose={close} />}
      </Opener>
      <Opener label="Book" icon={CalendarPlus} look="primary">
        {(close) => <BookDialog customer={customer} day={clock.today} onClose={close} />}
      </Opener>
    </>
  );
  return (
    <Page title={customer?.name ?? 'Customer'} back={['Customers', href('customers')]} actions={isOwner && actions}>
      {missing ? (
        <Empty title="There is no such customer">They may have been erased.</Empty>
      ) : (
        <Loaded of={loaded}>
          {(customer) => (
            <div class="with-aside aside-first">
              <div class="stack">
                <Contact customer={customer} />
                {isOwner && <RecordActions customer={customer} />}
              </div>
              <History customer={customer} />
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}
