import type { IncomingHttpHeaders } from 'node:http';
import { sameSecret } from '#libs/http/same-secret.ts';

export function bearerToken({ authorization }: IncomingHttpHeaders): string | undefined {
  return authorization?.match(/^Bearer +(.+)/i)?.[1];
}

export function isAdminToken(token: string | undefined, { FOYER_ADMIN_TOKEN }: NodeJS.ProcessEnv): boolean {
  return !!token && !!FOYER_ADMIN_TOKEN && sameSecret(token, FOYER_ADMIN_TOKEN);
}
