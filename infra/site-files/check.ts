import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { checkZips } from '#services/calendar/area/settings.ts';
import { checkSettings } from '#services/calendar/google/credentials.ts';

// A check that needs a service's own files or secrets runs only beside that service.
const CHECKS: [check: (site: Site) => void, service?: ServiceName][] = [[checkZips], [checkSettings, 'calendar']];

/** Throws all that is wrong with what site files point to: ZIP codes and Google keys. */
export function checkSites(sites: Site[], services: readonly ServiceName[]): void {
  const problems: string[] = [];
  for (const [check] of CHECKS.filter(([, service]) => !service || services.includes(service))) {
    for (const site of sites) {
      try {
        check(site);
      } catch (error) {
        if (!(error instanceof SetupError)) throw error;
        problems.push(error.message);
      }
    }
  }
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
}
