// The dialogs that change an appointment, or a series from one of its visits on.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { filled } from '../../lib/api.ts';
import { oneLine } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Field, Segments } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { toast } from '../../ui/toast.tsx';
import type { OfAppointment } from './entries.tsx';
import { crewsFor, useRules } from './rules.ts';
import { RuleCheck, requireTime, SlotPicker } from './slot-picker.tsx';

type Props = OfAppointment & Closable;

const SCOPES = { one: 'This visit', following: 'This and all that follow' };

/** Which visits a change is for, and the choice of that where there is a series. */
function useScope({ appointment }: OfAppointment): [scope: string, choice: VNode | null] {
  const [scope, setScope] = useState('one');
  return [
    scope,
    appointment.series_id ? <Segments label="Which visits" value={scope} options={SCOPES} onChange={setScope} /> : null,
  ];
}

export function MoveDialog({ appointment, onClose }: Props): VNode {
  const { send, clock } = useSite();
  const { id, service, start_time } = appointment;
  const rules = useRules();
  const [scope, choice] = useScope({ appointment });

  async function move(values: Values): Promise<void> {
    requireTime(values);
    const moved = await send('POST appointments/:id/move', {
      id,
      scope,
      ...filled(values),
      override: !!values.override,
    });
    toast(`Moved: ${clock.dateTime(moved.start_time)}, with ${moved.crew}.`);
  }

  return (
    <FormDialog title="Move the appointment" submit="Move" onClose={onClose} onSubmit={move}>
      {choice}
      <Loaded of={rules}>
        {(loaded) => (
          <SlotPicker
            wanted={{ appointment_id: id, scope }}
            service={service}
            day={clock.notPast(clock.dayOf(start_time))}
            crew={appointment.crew}
            crews={crewsFor(loaded, service)}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}

export function CancelDialog({ appointment, onClose }: Props): VNode {
  const { send } = useSite();
  const [scope, choice] = useScope({ appointment });
  const isOne = scope === 'one';
  return (
    <FormDialog
      title="Cancel this appointment?"
      submit={isOne ? 'Cancel appointment' : 'End the series'}
      done={isOne ? 'Appointment cancelled.' : 'The series has ended.'}
      danger
      onClose={onClose}
      onSubmit={() => send('POST appointments/:id/cancel', { id: appointment.id, scope })}
    >
      {choice}
      <p>
        {isOne ? 'Its time becomes' : 'This visit and every later one are cancelled, and their times become'} free for
        other callers.
      </p>
    </FormDialog>
  );
}

export function EditDialog({ appointment, onClose }: Props): VNode {
  const { send } = useSite();
  // Only what is changed here is sent, so that what someone else changes meanwhile stays.
  const [{ id, start_time, ...opened }] = useState(appointment);
  const shown = { address: oneLine(opened.address ?? ''), notes: opened.notes ?? '', crew: opened.crew };
  const [crew, setCrew] = useState(opened.crew);
  const [seenNotes, setSeenNotes] = useState(opened.notes);
  const crews = [...new Set([opened.crew, ...(useRules().data?.crews.map(({ name }) => name) ?? [])])];
  const [scope, choice] = useScope({ appointment });

  async function save(values: Values): Promise<void> {
    const changed = Object.entries(shown).flatMap(([name, was]) => {
      const value = values[name]?.replaceAll('\r', '').trim() ?? was;
      return value === was ? [] : [[name, value]];
    });
    const changes: Values = Object.fromEntries(changed);
    if (changed.length === 0) return;
    // A caller's message is added to the notes, perhaps while they are being edited.
    const { notes } = await send('GET appointments/:id', { id });
    if ('notes' in changes && notes !== seenNotes && (notes ?? '') !== changes.notes) {
      setSeenNotes(notes);
      throw new Error(
        `The notes changed while you typed. Add what you want to keep, and save again. They now say:\n${notes ?? ''}`,
      );
    }
    await send('PATCH appointments/:id', { id, scope, ...changes, override: !!values.override });
  }

  return (
    <FormDialog
      title="Change the appointment"
      submit="Save"
      done="Appointment saved."
      onClose={onClose}
      onSubmit={save}
    >
      {choice}
      <Field label="Address">
        <input name="address" maxLength={500} defaultValue={shown.address} autocomplete="off" />
      </Field>
      <Field label="Notes">
        <textarea name="notes" maxLength={4000} defaultValue={shown.notes} />
      </Field>
      {crews.length > 1 && appointment.status === 'booked' && (
        <Field label="Crew">
          <select name="crew" value={crew} onChange={({ currentTarget }) => setCrew(currentTarget.value)}>
            {crews.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
      )}
      {crew !== opened.crew && <RuleCheck of={{ appointment_id: id, scope, crew, start_time }} />}
    </FormDialog>
  );
}
