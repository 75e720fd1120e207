import type { z } from 'zod';
import { composeFact, publishUnconfirmed } from '#libs/bus/publish.ts';
import { Throttle } from '#libs/bus/throttle.ts';
import { type toolAnswer, toolAnswered } from '#libs/contracts/events/shared.ts';
import type { Runtime } from '#libs/service/runtime.ts';

export type ToolLog = Throttle<z.input<typeof toolAnswer>>;

/** Tells crm of each answer, by site. A busy site's answers share at most twenty facts a tick. */
export function toolLogOn({ bus, pace }: Runtime): ToolLog {
  return new Throttle(pace.tickMs / 20, (site, [{ call_id, at, ...first }, ...others]) => {
    const data = others.length > 0 ? { ...first, others } : first;
    publishUnconfirmed(bus, composeFact(toolAnswered, { site, id: call_id, call_id, at: new Date(at), data }));
  });
}
