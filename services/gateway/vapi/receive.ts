import type { Call } from '#libs/contracts/call.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readCall } from '#libs/vapi/messages.ts';
import type { Admitted } from './admission.ts';
import type { Access } from './credentials.ts';

export interface Received extends Admitted {
  message: { type: string; status?: unknown };
  call: Call | undefined;
}

export function parseJson(body: Buffer | undefined): unknown {
  try {
    return JSON.parse(String(body));
  } catch {
    throw new Failure('invalid', 'The body is not valid JSON.');
  }
}

/** Reads a server message whose credential has been checked. */
export function readMessage(admitted: Admitted, body: Buffer | undefined): Received {
  const message = (parseJson(body) as Partial<Received> | null)?.message;
  if (typeof message?.type !== 'string') throw new Failure('invalid', 'The body has no message.type.');
  const call = readCall(message);
  return { ...admitted, message, call: call && asVouched(call, admitted.access) };
}

/** A token that others may have seen cannot speak for another caller's number. */
function asVouched(call: Call, access: Access): Call {
  if (access.scope === 'web') return asWebCall(call.id);
  return access.scope === 'call' && access.from !== undefined ? { ...call, from: access.from || undefined } : call;
}

/** A call with no caller id and no control URL. */
export function asWebCall(id: string): Call {
  return { id, web: true, outbound: false };
}

export function expectCall({ message, call }: Received, type: string): Call {
  if (message.type !== type) throw new Failure('invalid', `This route takes only ${type} messages.`);
  if (!call) throw new Failure('invalid', 'The message has no usable call.id.');
  return call;
}
