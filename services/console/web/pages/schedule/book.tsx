import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { filled } from '../../lib/api.ts';
import { oneLine } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Field } from '../../ui/controls.tsx';
import { type Closable, Dialog, Form, type Values } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { toast } from '../../ui/toast.tsx';
import { CustomerPicker } from '../customers/picker.tsx';
import { crewsFor, type Rules, useRules } from './rules.ts';
import { requireTime, SlotPicker } from './slot-picker.tsx';

interface BookProps extends Closable {
  day: string;
  crew?: string;
  customer?: CustomerView;
}

function BookForm({
  rules,
  customer,
  day,
  crew,
  onClose,
}: BookProps & { rules: Rules; customer: CustomerView }): VNode {
  const { send, clock } = useSite();
  const [name, setName] = useState(rules.crews.find((each) => each.name === crew)?.services[0]);
  const service = rules.services.find((each) => each.name === name) ?? rules.services[0];
  if (!service) return <p>The site file lists no service to book.</p>;

  const book = async (values: Values): Promise<void> => {
    requireTime(values);
    const { start_time, crew, address, notes } = values;
    const booked = await send('POST appointments', {
      ...filled({ start_time, crew, address, notes }),
      customer_id: customer.id,
      service: service.name,
      answers: service.questions.map((_, at) => values[`answer_${at}`]),
    });
    toast(`Booked: ${clock.dateTime(booked.start_time)}.`);
  };

  return (
    <Form submit="Book" onClose={onClose} onSubmit={book}>
      <Field label="Service">
        <select value={service.name} onChange={(event) => setName(event.currentTarget.value)}>
          {rules.services.map((each) => (
            <option key={each.name} value={each.name}>
              {each.name} ({each.duration} min)
            </option>
          ))}
        </select>
      </Field>
      <SlotPicker service={service.name} day={day} crew={crew} crews={crewsFor(rules, service.name)} />
      {service.needs_address && (
        <Field label="Address">
          <input
            name="address"
            required
            maxLength={500}
            defaultValue={oneLine(customer.addresses[0] ?? '')}
            autocomplete="off"
          />
        </Field>
      )}
      {service.questions.map((question, at) => (
        <Field key={question} label={question}>
          <input name={`answer_${at}`} required maxLength={500} />
        </Field>
      ))}
      <Field label="Notes" hint="optional">
        <textarea name="notes" maxLength={2000} />
      </Field>
    </Form>
  );
}

export function BookDialog(props: BookProps): VNode {
  const [customer, setCustomer] = useState(props.customer);
  const rules = useRules();
  // A new key makes it a new dialog, which takes the focus and is read out.
  return (
    <Dialog key={customer?.id} title={customer ? `Book ${customer.name}` : 'Who is it for?'} onClose={props.onClose}>
      {customer ? (
        <Loaded of={rules}>{(loaded) => <BookForm {...props} rules={loaded} customer={customer} />}</Loaded>
      ) : (
        <CustomerPicker onPick={setCustomer} canAdd />
      )}
    </Dialog>
  );
}
