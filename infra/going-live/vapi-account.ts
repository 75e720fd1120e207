import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import { fetchFailure } from '#libs/http/fetch-failure.ts';
import { VapiError } from '#libs/vapi/api.ts';
import type { Asker } from '#libs/vapi/lists.ts';
import { type Change, pointNumbers } from '#libs/vapi/setup.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';

const PATIENCE_MS = 20_000;

export function numbersOf(site: Site): string[] {
  return LINES.flatMap((line) => site[line]?.numbers ?? []);
}

export function usesVapi(site: Site): boolean {
  return !!site.vapi.api_key || numbersOf(site).length > 0;
}

function explain(error: unknown): never {
  if (!(error instanceof VapiError)) throw new SetupError(`Vapi cannot be reached (${fetchFailure(error)}).`);
  if (error.status !== 401) throw new SetupError(error.message);
  throw new SetupError("Vapi refuses the key. Use the private key from its dashboard's API Keys.");
}

/** Does some work in the site's account, and says what to do if it fails. */
export async function atVapi<Result>(site: Site, work: (asker: Asker) => Promise<Result>): Promise<Result> {
  if (!site.vapi.api_key) {
    throw new SetupError(
      `${site.id} has no Vapi key. Put VAPI_API_KEY in its .env, and "api_key: \${VAPI_API_KEY}" under "vapi".`,
    );
  }
  return work({ site, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(explain);
}

/** What it takes to point the site's numbers, and no others, at Foyer. */
export async function numberChanges(site: Site, url: string): Promise<Change[]> {
  const serverOf = (line: Line) => ({
    url: `${url}/vapi/${site.id}/${line}`,
    token: credentialsOf(site, line).numberToken,
  });
  const servers = new Map(LINES.flatMap((line) => site[line]?.numbers.map((each) => [each, serverOf(line)]) ?? []));
  const { changes, missing } = await atVapi(site, (asker) => pointNumbers(asker, servers));
  const [absent] = missing;
  if (!absent) return changes;
  const line = LINES.find((each) => site[each]?.numbers.includes(absent));
  throw new SetupError(`${site.id}: ${line}.numbers: ${absent} is not in this Vapi account. Buy or import it first.`);
}
