import { z } from 'zod';
import { inboxKind } from '../crm-api.ts';
import { defineFact } from '../facts.ts';
import { instant, line, nothing } from '../fields.ts';

export const callAnswered = defineFact('call.answered', {
  summary: 'The receptionist took a call.',
  publishers: ['crm'],
  data: nothing,
});

export const callStored = defineFact('call.stored', {
  summary: 'A finished call can be read from the owner API. It is sent once for each call.',
  publishers: ['crm'],
  data: z.object({ line, outcome: z.string(), ended_reason: z.string().nullable() }),
});

const callback = z.object({ team: z.string(), urgent: z.boolean(), due_at: instant });

export const callbackPromised = defineFact('callback.promised', {
  summary: 'A caller was promised a call back.',
  publishers: ['crm'],
  data: callback,
});

export const callbackClosed = defineFact('callback.closed', {
  summary: 'A callback was dealt with.',
  publishers: ['crm'],
  data: callback,
});

export const inboxOpened = defineFact('inbox.opened', {
  summary:
    'Something new needs a person, or something was reopened. A new callback has a fact of its own, and a new call stands for its lead.',
  publishers: ['crm'],
  data: z.object({ kind: inboxKind }),
});

export const inboxClosed = defineFact('inbox.closed', {
  summary: "A message, a text or a lead was dealt with. A text's id is that of its `text.received`.",
  publishers: ['crm'],
  data: z.object({ kind: inboxKind }),
});
