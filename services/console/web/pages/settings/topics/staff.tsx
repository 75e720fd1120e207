import type { VNode } from 'preact';
import type { Crew } from '#libs/config/sections/booking.ts';
import { dotted } from '../../../lib/format.ts';
import { ListCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { ListField, SwitchField, TextField, TicksField } from '../form/fields.tsx';
import { OwnHoursField, onWeekdays } from '../form/hours-field.tsx';
import { Offered } from '../previews.tsx';
import { weekLabel } from '../words.ts';

function describe({ services, by_name, hours, zips }: Crew): string {
  const does = services?.join(', ') ?? 'Every service';
  return dotted(does, by_name && 'Callers may ask for them', hours && weekLabel(hours), zips?.join(', '));
}

export function Staff({ details }: TopicProps): VNode {
  const { services, hours } = details.understood.reception;
  const names = Object.fromEntries(services.map(({ name }) => [name, name]));
  const fields = (): VNode => (
    <>
      <TextField name="name" label="Name" hint="a person, a crew or a chair" />
      <SwitchField name="by_name" label="Callers may ask for them, and are told who they get" />
      <TicksField name="services" label="They do only" hint="tick none for every service" options={names} />
      <OwnHoursField name="hours" ask="They have hours of their own" label="Their hours" start={hours} />
      <OwnHoursField
        name="time_off"
        ask="They have time off every week"
        label="Time off"
        start={onWeekdays(720, 780)}
      />
      <ListField name="zips" label="Territory" hint="optional ZIP codes or districts, with commas between" />
    </>
  );
  return (
    <>
      <ListCard<Crew>
        title="Who does the work"
        list="crews"
        noun="a person or crew"
        {...{ details, describe, fields }}
      />
      <Offered details={details} />
    </>
  );
}
