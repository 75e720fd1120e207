import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { dayLabel } from '../../lib/clock.ts';
import { setQuery } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Select } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Card } from '../../ui/page.tsx';
import { BookDialog } from './book.tsx';
import { type Plan, useChips } from './plan.tsx';
import { crewsWith, worksOn } from './rules.ts';

/** Each crew's round, with addresses and notes. A crew on the road can keep its own in the address. */
export function Day({ plan, day, only = '' }: { plan: Plan; day: string; only?: string }): VNode {
  const { clock, isOwner } = useSite();
  const chipsOf = useChips(plan, true);
  const crews = crewsWith(plan.rules, plan.appointments);
  const chosen = crews.includes(only) ? only : '';

  const round = (crew: string): VNode => {
    const chips = chipsOf(crew, day);
    const book = (
      <Opener label="Book" about={`${crew}, ${dayLabel(day)}`} icon={Plus} look="quiet">
        {(close) => <BookDialog day={day} crew={crew} onClose={close} />}
      </Opener>
    );
    return (
      <Card key={crew} title={crew} actions={isOwner && day >= clock.today && book}>
        <div class="round">
          {chips}
          {chips.length === 0 && (
            <p class="muted">{worksOn(plan.rules, crew, day) ? 'Nothing booked' : 'Not working'}</p>
          )}
        </div>
      </Card>
    );
  };

  return (
    <>
      <div class="toolbar day-choice">
        <input
          type="date"
          aria-label="Go to day"
          value={day}
          onChange={({ currentTarget }) => currentTarget.value && setQuery({ day: currentTarget.value })}
        />
        {crews.length > 1 && (
          <Select
            label="Show crew"
            value={chosen}
            options={{ '': 'Every crew', ...Object.fromEntries(crews.map((crew) => [crew, crew])) }}
            onChange={(crew) => setQuery({ crew })}
          />
        )}
      </div>
      <div class="rounds" aria-busy={plan.busy}>
        {(chosen ? [chosen] : crews).map(round)}
      </div>
    </>
  );
}
