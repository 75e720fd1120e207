import { z } from 'zod';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';

/** Its message names the fix, and quotes nothing that was sent. */
export class GoogleError extends Error {
  override name = 'GoogleError';
  /** `passing` mends itself; the others wait for a person. */
  readonly kind: 'credentials' | 'access' | 'passing';
  readonly status: number | undefined;

  constructor(kind: GoogleError['kind'], message: string, status?: number) {
    super(message);
    this.kind = kind;
    this.status = status;
  }
}

const refusal = z.object({
  status: z.number(),
  data: z
    .object({
      // A string from the token server, an object from the API.
      error: z.union([z.string(), z.object({ errors: z.array(z.object({ reason: z.string() })) })]),
    })
    .optional()
    .catch(undefined),
});

export function explain(thrown: unknown, site: Site): GoogleError {
  if (thrown instanceof SetupError) return new GoogleError('credentials', thrown.message);
  if (thrown instanceof z.ZodError) return new GoogleError('passing', 'Google sent an answer that could not be read.');
  const { response, code } = thrown as { response?: unknown; code?: unknown };
  if (String(code).startsWith('ERR_OSSL')) {
    return new GoogleError('credentials', 'The private key in google.service_account is damaged. Download a new one.');
  }
  const { status, data } = refusal.safeParse(response).data ?? {};
  if (!status) return new GoogleError('passing', 'Google did not answer.');

  if (typeof data?.error === 'string' && (status === 400 || status === 401)) {
    const fix = site.google?.oauth
      ? 'Check the client under google.oauth and get a new refresh_token. Publish the OAuth app: while it is in testing, tokens last seven days.'
      : "Make a new key for google.service_account, and check this machine's clock.";
    return new GoogleError('credentials', `Google refused to sign Foyer in (${data.error}). ${fix}`);
  }
  const reason = (typeof data?.error === 'object' && data.error.errors[0]?.reason) || 'no reason';
  const said = `Google answered ${status} (${reason}).`;
  if (reason === 'accessNotConfigured') {
    return new GoogleError('access', `${said} Enable the Google Calendar API in the Cloud project.`, status);
  }
  if (reason === 'quotaExceeded') {
    return new GoogleError(
      'access',
      `${said} The calendar is over Google's usage limit, which may take hours to lift.`,
      status,
    );
  }
  if (status === 404 || (status === 403 && !/limit/i.test(reason))) {
    const fix = "Check the calendar's id, and that it is shared with Foyer's account, with the right to change events.";
    return new GoogleError('access', `${said} ${fix}`, status);
  }
  return new GoogleError('passing', said, status);
}
