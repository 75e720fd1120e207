import type { Answer, AnswerRequest } from '#libs/contracts/answer.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { answerWithOffice, transferTo } from '#libs/vapi/transfer.ts';
import { doorAssistant, greetingOf } from './assistants.ts';
import { changeVisit } from './change-visit.ts';
import { rosterAt } from './roster.ts';
import { reasonToTransfer } from './rules/policy.ts';
import { isOver, transfer } from './rules/visit.ts';

export async function answer(service: Service, context: Context, { call, server }: AnswerRequest): Promise<Answer> {
  const { site, now } = context;
  const assistant = doorAssistant(site, transferTo(site, call, site.office_phone));
  const reachable = { call, server };
  const { door } = await changeVisit(context, call.id, (visit, { state }) => {
    const reason = reasonToTransfer(site, state, call);
    if (!reason) return { ...visit, greeting: greetingOf(site), ...(!visit.ended && reachable) };
    // The reply itself is the transfer.
    return isOver(visit) ? visit : { ...transfer(visit, reason, now), acting_until: null };
  });
  if (reasonToTransfer(site, door.state, call)) return answerWithOffice(site, call);
  // The roster is made ready while the greeting plays.
  service.background(rosterAt(context, context.sql, door.version));
  return { assistant };
}
