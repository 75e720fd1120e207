import type { Context } from '#libs/service/context.ts';
import { type AddressCheck, locateAddress } from '../area/check.ts';

export async function verifyAddress(
  context: Context,
  { address }: { address: string },
): Promise<Omit<AddressCheck, 'flag'>> {
  const { status, instruction } = await locateAddress(context, address);
  return { status, instruction };
}
