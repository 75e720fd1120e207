import { z } from 'zod';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { ENV_REFERENCE, type Secret, secret } from './secret.ts';

/** A secret of a known form, checked wherever it resolves. The error gives the fix and never the value. */
export function checkedSecret(reader: ServiceName, form: RegExp, fix: string): z.ZodType<Secret, string> {
  return z
    .string()
    .trim()
    .refine((value) => form.test(value) || value.match(ENV_REFERENCE), fix)
    .pipe(secret(reader));
}

/** A web address with no user name or password in it, which `fetch` refuses. */
export const WEB_ADDRESS = /^https?:\/\/[^\s/@?#]+([/?]\S*)?$/i;
