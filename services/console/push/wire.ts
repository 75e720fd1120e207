import * as contract from '#libs/contracts/console.ts';
import type { Service } from '#libs/service/service.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { addDevice, choosePush, getPush, removeDevice } from './choices.ts';
import { pushFact, pushJob, sendPush } from './send.ts';
import { pushedTopics, reach, shareApprovers } from './topics.ts';

export function wirePush(service: Service): void {
  service.handle(contract.getPush, getPush);
  service.handle(contract.choosePush, async (context, request) => {
    const settings = await choosePush(context, request);
    // Should this fail, the poller makes it good, as it does every other change to who is rung.
    if (context.site.door) await shareApprovers(context.within(1000)).catch(() => {});
    return settings;
  });
  service.handle(contract.addDevice, addDevice);
  service.handle(contract.removeDevice, removeDevice);
  service.handle(contract.pushedTopics, pushedTopics);
  service.handle(contract.getReach, reach);

  service.consume(contract.pushFeed, pushFact);
  service.job(pushJob, sendPush);
  service.poll({ name: 'approvers', everyMs: MINUTE_MS, when: (site) => !!site.door }, shareApprovers);
}
