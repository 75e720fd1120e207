import type { VNode } from 'preact';
import type { Step } from '#libs/contracts/settings.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';

const STEPS: Record<Step, [words: string, topic?: string]> = {
  hours: ['Check your opening hours', 'hours'],
  services: ['Check your services, and add their prices', 'services'],
  knowledge: ['Write what callers ask about', 'knowledge'],
  office_phone: ['Give a number to put callers through to', 'teams'],
  notices: ['Choose where you hear of callbacks', 'notices'],
  door: ["Check the door's hours", 'door'],
  number: ['Ask whoever runs Foyer to connect your phone number'],
};

/** What is left before a new site is ready. */
export function Checklist(): VNode | null {
  const { send, href } = useSite();
  const listed = useRead('GET checklist').data?.items ?? [];
  // Notifications on a phone are no setting, so the list does not know of them.
  const isHeard = useRead('GET reach', {}, { enabled: listed.length > 0 }).data?.unreached_teams.length === 0;
  const steps = listed.map(({ step, done }) => ({ step, done: done || (step === 'notices' && isHeard) }));
  if (steps.every(({ done }) => done)) return null;
  return (
    <Card title="Get ready for calls" tone="info">
      <ul class="rows">
        {steps.map(({ step, done }) => {
          const [words, topic] = STEPS[step];
          const tick = (
            <Action label="Mark done" about={words} look="quiet" run={() => send('PUT checklist/:step', { step })} />
          );
          return (
            <Row
              key={step}
              title={topic && !done ? <a href={href(`settings/${topic}`)}>{words}</a> : words}
              aside={done && <Badge tone="good">Done</Badge>}
              actions={!done && tick}
            />
          );
        })}
      </ul>
    </Card>
  );
}
