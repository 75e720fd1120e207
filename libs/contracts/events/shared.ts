import { z } from 'zod';
import { channels } from '#libs/config/channels.ts';
import { report } from '../call.ts';
import { defineFact } from '../facts.ts';
import { instant, line } from '../fields.ts';
import { SERVICE_NAMES } from '../service-names.ts';

export const callEnded = defineFact('call.ended', {
  summary: 'A trimmed end-of-call report, from Vapi or from the poller. One call may be reported many times.',
  stream: 'reports',
  publishers: ['gateway', 'crm'],
  data: report,
});

const answer = z.object({ line, tool: z.string(), tool_call_id: z.string(), status: z.string(), ms: z.number() });
export const toolAnswer = answer.extend({ call_id: z.string(), at: z.string() });

export const toolAnswered = defineFact('tool.answered', {
  summary:
    "What the model was told, and how long it waited. The id is the call id. `others` has a busy site's next answers.",
  stream: 'toollog',
  publishers: ['gateway'],
  data: answer.extend({ others: z.array(toolAnswer).optional() }),
});

const problem = z.object({
  service: z.enum(SERVICE_NAMES),
  kind: z.string(),
  concerns: z.string().optional(),
  /** Orders a problem's raising and resolving, which may arrive the other way round. */
  stamp: z.number(),
});

export const alertRaised = defineFact('alert.raised', {
  summary:
    'A problem needs attention. `message` is for the owner, `detail` for an engineer. It holds no personal data.',
  publishers: SERVICE_NAMES,
  // Format 1 had only the service, the step and the message.
  data: problem
    .partial({ kind: true, stamp: true })
    .extend({ step: z.string(), message: z.string(), detail: z.string().optional(), until: instant.optional() }),
});

export const alertResolved = defineFact('alert.resolved', {
  summary: 'A problem is not there any more. A check that passes also says so once after a start.',
  publishers: SERVICE_NAMES,
  data: problem,
});

/** What a person may choose to have pushed to their phone. */
export const TOPICS = ['inbox', 'bookings', 'calls', 'summary', 'warnings', 'door'] as const;
export type Topic = (typeof TOPICS)[number];

export const noticeRaised = defineFact('notice.raised', {
  summary: 'Plain text for the team. Each channel delivers those that name it, and push goes by `topic`.',
  publishers: SERVICE_NAMES.filter((service) => service !== 'notifier' && service !== 'gateway'),
  data: z.object({
    channels: z.object(channels.shape),
    title: z.string(),
    text: z.string(),
    urgent: z.boolean().default(false),
    /** It is not urgent, but is no use later, so it does not wait for the end of quiet hours. */
    at_once: z.boolean().optional(),
    topic: z.enum(TOPICS).default('inbox'),
    /** The thing's page in the console, below the site's address. The default is the call's. */
    page: z.string().optional(),
    /** After this it is of no use, and is not pushed. */
    expires_at: instant.optional(),
    /** The caller id of the call that caused it, and the number to ring. The ceiling on pages counts by them. */
    caller_id: z.string().optional(),
    phone: z.string().optional(),
  }),
});
