import { verifyAddress } from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { locateAddress } from './check.ts';

export function wireArea(service: Service): void {
  service.tool(verifyAddress, async (context, { address }) => {
    const { status, instruction } = await locateAddress(context, address);
    return { status, instruction };
  });
}
