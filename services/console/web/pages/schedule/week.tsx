import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { addDays } from '#libs/time/day.ts';
import { dayLabel } from '../../lib/clock.ts';
import { useSite } from '../../lib/site.ts';
import { Opener } from '../../ui/dialog.tsx';
import { BookDialog } from './book.tsx';
import { type Plan, useChips } from './plan.tsx';
import { crewsWith, worksOn } from './rules.ts';

/** Days across and crews down on a wide screen; on a phone, the same markup is one day after another. */
export function Week({ plan, monday }: { plan: Plan; monday: string }): VNode {
  const { clock, isOwner, href } = useSite();
  const { rules, busy } = plan;
  // The day view has room for those that were cancelled.
  const appointments = plan.appointments.filter(({ status, skipped }) => status !== 'cancelled' || skipped);
  const chipsOf = useChips({ ...plan, appointments });
  const crews = crewsWith(rules, appointments);

  const cell = (day: string, crew: string): VNode => {
    const chips = chipsOf(crew, day);
    return (
      <div key={crew} class="cell" data-empty={chips.length === 0}>
        {crews.length > 1 && <h4>{crew}</h4>}
        {chips}
        {isOwner && day >= clock.today && (
          <Opener label="Book" about={`${crew}, ${dayLabel(day)}`} icon={Plus} iconOnly look="quiet">
            {(close) => <BookDialog day={day} crew={crew} onClose={close} />}
          </Opener>
        )}
      </div>
    );
  };

  return (
    <div class="week card" aria-busy={busy} data-solo={crews.length === 1} style={{ '--crews': crews.length }}>
      {crews.length > 1 && (
        <div class="crews" aria-hidden="true">
          <span />
          {crews.map((crew) => (
            <span key={crew}>{crew}</span>
          ))}
        </div>
      )}
      {rules.hours.map((_, weekday) => {
        const day = addDays(monday, weekday);
        const open = crews.some((crew) => worksOn(rules, crew, day));
        return (
          <div key={day} class="day" data-closed={!open} aria-current={day === clock.today && 'date'}>
            <h3>
              <a href={href('schedule', { view: 'day', day })}>
                {dayLabel(day, { weekday: 'short' })} <b>{Number(day.slice(8))}</b>
              </a>
              {!open && <small>Closed</small>}
            </h3>
            {crews.map((crew) => cell(day, crew))}
          </div>
        );
      })}
    </div>
  );
}
