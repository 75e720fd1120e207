// Identity makes and judges a code, outreach sends it, and the calendar makes what waited for it.
import type { z } from 'zod';
import { customerHistory } from '#libs/contracts/calendar.ts';
import type { ChangeRequest } from '#libs/contracts/change-requests.ts';
import { checkCode, issueCode, type verifyCode } from '#libs/contracts/codes.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { actFor, whoIsCalling } from '#libs/contracts/identity.ts';
import { sendCode } from '#libs/contracts/outreach.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { carryOut } from './requests.ts';

type Args = z.output<typeof verifyCode.args>;
type Result = z.input<typeof verifyCode.reply>;

const OFFER_CALLBACK = 'Use request_callback if they agree, with what they wanted.';

async function send(context: ToolContext, { by_email }: Args): Promise<Result> {
  const { call, language, phrases } = context;
  const { identity } = phrases;
  const issued = await context.ask(issueCode, { call });
  if (issued.status === 'unidentified') {
    // Identity knows whether a name will do, or an email is needed.
    const question = await context.ask(actFor, { call, language, to: 'manage' });
    const say = 'say' in question ? question.say : identity.askName;
    return { status: issued.status, say, instruction: 'Send that to client_lookup, and then use verify_code again.' };
  }
  if (issued.status !== 'issued') return { status: issued.status, say: identity.noCode, instruction: OFFER_CALLBACK };

  const { code, customer_id } = issued;
  const [texts, emails] = [issued.phones.map((phone) => ({ phone })), issued.email ? [{ email: issued.email }] : []];
  for (const to of by_email ? [...emails, ...texts] : [...texts, ...emails]) {
    if (!(await context.ask(sendCode, { to, code, language, customer_id })).sent) continue;
    const say = 'phone' in to ? identity.codeTexted : identity.codeEmailed;
    return {
      status: 'sent',
      say,
      instruction: 'Send its digits as code, without more. If it does not come, try by_email, or a callback.',
    };
  }
  return { status: 'unreachable', say: identity.noCode, instruction: OFFER_CALLBACK };
}

async function carryOutAll(context: ToolContext, requests: ChangeRequest[]): Promise<boolean> {
  let allMade = true;
  for (const request of requests) {
    await carryOut(context, request, { by_code: true }).catch((err) => {
      context.log.warn({ err }, 'A request was not made after its code, and waits for the owner');
      allMade = false;
    });
  }
  return allMade;
}

async function check(context: ToolContext, said: string): Promise<Result> {
  const { identity } = context.phrases;
  const code = spokenDigits(said);
  if (code.length !== 6) throw new Failure('invalid', 'A code is six digits. Write them as digits, or ask again.');
  const { status, requests } = await context.ask(checkCode, { call: context.call, code });
  if (status === 'wrong')
    return { status, say: identity.codeWrong, instruction: 'Send its digits as code, without more.' };
  if (status === 'spent')
    return { status: 'wrong', say: identity.codeSpent, instruction: 'If they agree, use verify_code with no code.' };
  // With nothing waiting, the model has the caller's request still to make, so its turn must not end here.
  if (requests.length === 0) return { status, instruction: 'They are verified. Now do what they asked for.' };
  const outcome = (await carryOutAll(context, requests)) ? identity.changeMade : identity.changeNotMade;
  return {
    status,
    say: `${identity.verified} ${outcome} ${identity.anythingElse}`,
    instruction: 'Do not repeat the change.',
  };
}

/** What the prompt could not say of the caller, so that the model need not spend a pass on looking it up. */
async function withAppointments(context: ToolContext, result: Result): Promise<Result> {
  const { customer, discreet } = await context.ask(whoIsCalling, { call: context.call });
  if (!customer || discreet) return result;
  const { upcoming } = await context.ask(customerHistory, { customer_id: customer.id });
  return { ...result, appointments: upcoming };
}

/** A request that Vapi repeats sends no second code, and spends no second try. */
export async function verify(context: ToolContext, args: Args): Promise<Result> {
  const earlier = await context.storedResult<Result>();
  const fresh = earlier ?? (await (args.code ? check(context, args.code) : send(context, args)));
  const result = earlier ?? (await context.once(async () => fresh));
  const hasMoreToDo = result.status === 'verified' && !result.say;
  return hasMoreToDo ? withAppointments(context, result).catch(() => result) : result;
}
