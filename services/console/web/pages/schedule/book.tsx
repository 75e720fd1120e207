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
import { crewsFor, REPEAT_LABELS, type Rules, useRules } from './rules.ts';
import { requireTime, SlotPicker } from './slot-picker.tsx';

const NOT_BLANK = { pattern: '.*\\S.*', title: 'Write more than spaces.' };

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
  const [chosenRepeat, setRepeat] = useState('');
  const service = rules.services.find((each) => each.name === name) ?? rules.services[0];
  if (!service) return <p>There is no service to book.</p>;
  const repeat = service.repeats.find((each) => each === chosenRepeat);

  const book = async (values: Values): Promise<void> => {
    requireTime(values);
    const { start_time, crew, last_day, address, notes, override } = values;
    const booked = await send('POST appointments', {
      ...filled({ start_time, crew, repeat, last_day, address: address?.trim(), notes: notes?.trim() }),
      override: !!override,
      customer_id: customer.id,
      service: service.name,
      answers: service.questions.map((_, at) => values[`answer_${at}`]),
    });
    toast(`Booked: ${clock.dateTime(booked.start_time)}, with ${booked.crew}.`);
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
      {service.repeats.length > 0 && (
        <div class="pair">
          <Field label="Repeat">
            <select value={repeat ?? ''} onChange={(event) => setRepeat(event.currentTarget.value)}>
              <option value="">Once</option>
              {service.repeats.map((each) => (
                <option key={each} value={each}>
                  {REPEAT_LABELS[each]}
                </option>
              ))}
            </select>
          </Field>
          {repeat && (
            <Field label="Until" hint="optional">
              <input type="date" name="last_day" min={day} />
            </Field>
          )}
        </div>
      )}
      <SlotPicker
        wanted={{ service: service.name, repeat }}
        service={service.name}
        day={day}
        crew={crew}
        crews={crewsFor(rules, service.name)}
      />
      {service.needs_address && (
        <Field label="Address">
          <input
            name="address"
            required
            {...NOT_BLANK}
            maxLength={500}
            defaultValue={oneLine(customer.addresses[0] ?? '')}
            autocomplete="off"
          />
        </Field>
      )}
      {service.questions.map((question, at) => (
        <Field key={question} label={question}>
          <input name={`answer_${at}`} required {...NOT_BLANK} maxLength={500} />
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
