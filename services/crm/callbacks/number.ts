import { Failure } from '#libs/contracts/failure.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenExtension, spokenPhone } from '#libs/speech/phone.ts';
import { isOwnNumber } from '#libs/vapi/caller-number.ts';

interface GivenNumber {
  phone: string;
  extension?: string;
}

/** One that cannot be read is asked for again, because caller id may be just where the caller will not be. */
export function givenNumber({ site, call }: ToolContext, written: string | undefined): GivenNumber | undefined {
  if (!written) return undefined;
  const phone = spokenPhone(written, site.country);
  if (!phone) {
    throw new Failure(
      'invalid',
      'Nothing is saved yet. Send phone_number as digits with its area code, asking the caller again if you need to. Leave it out for the number that they are calling from.',
    );
  }
  return isOwnNumber(site, call, phone) ? undefined : { phone, extension: spokenExtension(written) };
}

/** As it is written for a person to dial. */
export function withExtension({ phone, extension }: { phone: string; extension?: string | null }): string {
  return extension ? `${phone} ext. ${extension}` : phone;
}
