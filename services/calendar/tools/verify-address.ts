import type { z } from 'zod';
import type * as contract from '#libs/contracts/calendar.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { locateAddress } from '../area/check.ts';

export async function verifyAddress(
  context: ToolContext,
  { address }: { address: string },
): Promise<z.input<typeof contract.verifyAddress.reply>> {
  const { status, instruction, flag } = await locateAddress(context, address);
  const { inArea, areaUnchecked, outOfArea, askArea } = context.phrases.booking;
  const say = {
    in_area: flag ? areaUnchecked : inArea,
    out_of_area: outOfArea,
    ambiguous: askArea(context.site.country === 'US'),
  };
  return { status, say: say[status], instruction };
}
