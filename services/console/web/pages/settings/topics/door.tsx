import type { VNode } from 'preact';
import { phoneLabel } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { FactsCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { PhoneField, TextField } from '../form/fields.tsx';
import { OwnHoursField, onWeekdays } from '../form/hours-field.tsx';
import { weekFacts } from '../words.ts';
import { Business } from './greeting.tsx';

export function Door({ details }: TopicProps): VNode {
  const { door, office_phone = '' } = details.understood;
  return (
    <>
      <FactsCard
        title="The door's hours"
        details={details}
        facts={door?.hours ? weekFacts(door.hours) : [['Answered', 'Always']]}
      >
        <OwnHoursField
          name="door.hours"
          ask="Answer the door only at certain times"
          label="When it is answered"
          hint="at other times the office phone rings"
          start={onWeekdays(480, 1080)}
        />
      </FactsCard>
      <FactsCard
        title="Visitors"
        details={details}
        facts={[
          ['Greeting', door?.greeting ?? 'The standard one'],
          ['Office', phoneLabel(office_phone)],
        ]}
      >
        <TextField name="door.greeting" label="Greeting" hint="optional; say that it is an AI" rows={3} />
        <PhoneField name="office_phone" label="Office phone" hint="where visitors are put through" />
      </FactsCard>
      {!useSite().reception && <Business details={details} />}
    </>
  );
}
