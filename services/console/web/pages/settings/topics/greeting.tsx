import type { VNode } from 'preact';
import { languageLabel, zoneLabel } from '../../../lib/format.ts';
import { FactsCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { ChoiceField, TextField, TicksField, WordsField } from '../form/fields.tsx';
import { Told } from '../previews.tsx';
import { ownWordsLabel } from '../words.ts';

export function Business({ details }: TopicProps): VNode {
  const { name, timezone } = details.understood;
  const zones = [timezone, ...Intl.supportedValuesOf('timeZone')].sort().map((zone) => [zone, zoneLabel(zone)]);
  return (
    <FactsCard
      title="The business"
      details={details}
      facts={[
        ['Name', name],
        ['Time zone', zoneLabel(timezone)],
      ]}
    >
      <TextField name="name" label="Name" hint="as the assistant says it" />
      <ChoiceField name="timezone" label="Time zone" options={Object.fromEntries(zones)} />
    </FactsCard>
  );
}

export function Greeting({ details }: TopicProps): VNode {
  const { languages, reception } = details.understood;
  const { assistant_name, greeting, emergency_number } = reception;
  const options = Object.fromEntries(details.offers.languages.map((code) => [code, languageLabel(code)]));
  return (
    <>
      <Business details={details} />
      <FactsCard title="Languages" details={details} facts={[['It speaks', languages.map(languageLabel).join(', ')]]}>
        <TicksField
          name="languages"
          label="What callers may speak"
          hint="it greets in the first you tick"
          options={options}
        />
      </FactsCard>
      <FactsCard
        title="The assistant"
        details={details}
        facts={[
          ['Name', assistant_name],
          ['Greeting', ownWordsLabel(greeting) ?? 'The standard one'],
          ['Emergency', emergency_number],
        ]}
      >
        <TextField name="reception.assistant_name" label="Its name" />
        <WordsField
          name="reception.greeting"
          label="Greeting"
          hint="optional; say that it is an AI and that calls are recorded"
        />
        <TextField
          name="reception.emergency_number"
          label="Emergency number"
          hint="if not your country's"
          type="tel"
          read={(text) => text.trim()}
        />
      </FactsCard>
      <Told />
    </>
  );
}
