import type { VNode } from 'preact';
import { phoneLabel } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { FactsCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { LengthField, PhoneField, SwitchField, TextField, usePhoneReader, WordsField } from '../form/fields.tsx';
import { OwnHoursField, onWeekdays } from '../form/hours-field.tsx';
import { ownWordsLabel, weekFacts } from '../words.ts';
import { Business } from './greeting.tsx';

type Hosts = Record<string, string>;

function hostLines(hosts: Hosts): string[] {
  return Object.entries(hosts).map(([name, to]) => `${name}: ${to.includes('@') ? to : phoneLabel(to)}`);
}

function HostsField({ hosts }: { hosts: Hosts }): VNode {
  const readPhone = usePhoneReader();
  function readLine(line: string): string[] {
    const [, name, to] = /^\s*(\S.*):(.+)$/.exec(line) ?? [];
    if (!name || !to) throw new Error(`Write "${line.trim()}" as a name, a colon, and an email address or number.`);
    return [name.trim(), to.includes('@') ? to.trim() : readPhone(to)];
  }
  // A patch removes only what it sets to null.
  const removed = Object.keys(hosts).map((name) => [name, null]);
  return (
    <TextField<Hosts>
      name="door.hosts"
      label="Hosts"
      hint="a line each, such as Dana Lee: dana@example.com, or with a mobile number"
      rows={5}
      show={(all) => hostLines(all).join('\n')}
      read={(text) =>
        Object.fromEntries([
          ...removed,
          ...text
            .split('\n')
            .filter((line) => line.trim())
            .map(readLine),
        ])
      }
    />
  );
}

export function Door({ details }: TopicProps): VNode {
  const { door, office_phone = '' } = details.understood;
  const { hosts = {}, appointment_passes } = door ?? {};
  const { reception } = useSite();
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
          ['Greeting', ownWordsLabel(door?.greeting) ?? 'The standard one'],
          ['Office', phoneLabel(office_phone)],
        ]}
      >
        <WordsField name="door.greeting" label="Greeting" hint="optional; say that it is an AI" />
        <PhoneField name="office_phone" label="Office phone" hint="where visitors are put through" />
      </FactsCard>
      <FactsCard
        title="Hosts"
        details={details}
        facts={[['Told of their guests', hostLines(hosts).join('; ') || 'Nobody']]}
      >
        <HostsField hosts={hosts} />
      </FactsCard>
      {reception ? (
        <FactsCard
          title="Appointments"
          details={details}
          facts={[['They open the door', appointment_passes ? 'Yes' : 'No']]}
        >
          <SwitchField
            name="door.appointment_passes"
            label="Let customers in by name, at the time of their appointment"
          />
          <p>Anyone who can book by phone can then get in at that time.</p>
          <LengthField name="door.appointment_early" label="How early they may come" />
        </FactsCard>
      ) : (
        <Business details={details} />
      )}
    </>
  );
}
