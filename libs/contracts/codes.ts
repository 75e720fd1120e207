// A code that shows a caller to be who caller id says. It crosses the bus only in requests, and is never stored.
import { z } from 'zod';
import { canSendCodes } from '#libs/config/sections/identity.ts';
import { spokenAppointment } from './calendar.ts';
import { call } from './call.ts';
import { changeRequest } from './change-requests.ts';
import { flag, text } from './fields.ts';
import { defineRpc, defineTool } from './requests.ts';

export const verifyCode = defineTool('compliance', 'verify_code', {
  line: 'reception',
  writes: true,
  speaks: true,
  offered: canSendCodes,
  timeoutMs: 12_000,
  summary: 'Send the caller a code, or check it.',
  args: z.object({ code: text(200).optional(), by_email: flag.optional() }),
  result: z.object({
    status: z.enum(['sent', 'verified', 'wrong', 'unreachable', 'limit', 'unidentified']),
    appointments: z.array(spokenAppointment).optional(),
  }),
});

export const issueCode = defineRpc('identity', 'issue_code', {
  summary: 'Make a code for the customer on a call, and say where it may be sent, best first.',
  callers: ['compliance'],
  request: z.object({ call }),
  reply: z.discriminatedUnion('status', [
    z.object({
      status: z.literal('issued'),
      code: z.string(),
      customer_id: z.string(),
      phones: z.array(z.string()),
      email: z.string().nullable(),
    }),
    z.object({ status: z.enum(['unidentified', 'unreachable', 'limit']) }),
  ]),
});

export const checkCode = defineRpc('identity', 'check_code', {
  summary: 'Count a try at a code. The right one verifies the caller, and gives the requests that waited for it.',
  callers: ['compliance'],
  request: z.object({ call, code: z.string() }),
  reply: z.object({ status: z.enum(['verified', 'wrong', 'spent']), requests: z.array(changeRequest).default([]) }),
});
