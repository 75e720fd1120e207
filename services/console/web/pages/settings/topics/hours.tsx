import type { VNode } from 'preact';
import { dayLabel } from '../../../lib/clock.ts';
import { useSite } from '../../../lib/site.ts';
import { FactsCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { ClosedField } from '../form/closed-field.tsx';
import { LengthField } from '../form/fields.tsx';
import { HoursField } from '../form/hours-field.tsx';
import { Offered } from '../previews.tsx';
import { lengthLabel, spansOf, weekFacts } from '../words.ts';

export function Hours({ details }: TopicProps): VNode {
  const { today } = useSite().clock;
  const { hours, closed, notice, horizon } = details.understood.reception;
  const coming = spansOf(closed)
    .filter(([, last]) => last >= today)
    .map((span) => [...new Set(span)].map((day) => dayLabel(day, { dateStyle: 'medium' })).join(' – '));
  return (
    <>
      <FactsCard title="Opening hours" details={details} facts={weekFacts(hours)}>
        <HoursField name="reception.hours" label="When appointments take place" hint="the phone is always answered" />
      </FactsCard>
      <FactsCard title="Holidays" details={details} facts={[['Closed', coming.join('; ') || 'No days are coming']]}>
        <ClosedField name="reception.closed" label="Days with no appointments" hint="one day needs no last day" />
      </FactsCard>
      <FactsCard
        title="How far ahead"
        details={details}
        facts={[
          ['At least', lengthLabel(notice)],
          ['At most', lengthLabel(horizon)],
        ]}
      >
        <LengthField name="reception.notice" label="Least notice" hint="between a call and the work" />
        <LengthField name="reception.horizon" label="Furthest booking" />
      </FactsCard>
      <Offered details={details} />
    </>
  );
}
