import type { Context } from '#libs/service/context.ts';

export interface AddressCheck {
  status: 'in_area' | 'out_of_area' | 'ambiguous';
  /** What the model should say or do next. */
  instruction: string;
  /** Why the owner should look at an address that was let through unchecked. */
  flag?: string;
}

export async function checkAddress(context: Context, _address: string): Promise<AddressCheck> {
  const flag = context.site.reception?.service_area && 'The address was not checked against the service area.';
  return { status: 'in_area', instruction: 'Go on with the booking.', flag };
}
