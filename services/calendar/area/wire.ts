import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { verifyAddress } from '#libs/contracts/calendar-area.ts';
import type { Service } from '#libs/service/service.ts';
import { locateAddress } from './check.ts';
import { findZip } from './places.ts';

/** Says what is wrong with a site's ZIP codes, if anything. A mistyped one would turn its customers away. */
export function areaProblem({ country, reception, dir }: Site): string | undefined {
  const area = country === 'US' ? reception?.service_area : undefined;
  const unknown = [area?.zip ?? [], area?.zips ?? []].flat().filter((code) => !findZip(code));
  if (unknown.length === 0) return undefined;
  return `${join(dir, 'site.yaml')}: reception.service_area: There is no ZIP code ${unknown.join(', ')}. Correct it, or set the site's country.`;
}

export function wireArea(service: Service): void {
  const problems = service.runtime.sites.all().flatMap((site) => areaProblem(site) ?? []);
  if (problems.length > 0) throw new SetupError(problems.join('\n'));

  service.tool(verifyAddress, async (context, { address }) => {
    const { status, instruction } = await locateAddress(context, address);
    return { status, instruction };
  });
}
