import { verifyAddress } from '#libs/contracts/calendar-area.ts';
import type { Service } from '#libs/service/service.ts';
import { checkAddress } from './check.ts';

export function wireArea(service: Service): void {
  service.tool(verifyAddress, async (context, { address }) => {
    const { status, instruction } = await checkAddress(context, address);
    return { status, instruction };
  });
}
