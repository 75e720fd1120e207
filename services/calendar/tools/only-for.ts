// Services that are for new or for existing customers only.
import type { BookableService } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';

export interface Restriction {
  say: string;
  instruction: string;
}

/** Why a service is not for someone who was, or was not, `known` before this call. */
export function restrictionOn(
  { site, phrases }: ToolContext,
  service: BookableService,
  known: boolean,
): Restriction | undefined {
  const barred = known ? 'new' : 'existing';
  if (service.for !== barred) return undefined;
  const open = receptionOf(site).services.filter((each) => each.for !== barred);
  return {
    say: phrases.booking.onlyFor[barred],
    instruction: `They may book: ${open.map(({ name }) => name).join('; ') || 'nothing'}.`,
  };
}
