import { z } from 'zod';
import { callEnded } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { byId, callId, instant, nothing } from './fields.ts';
import { defineErase, defineExpire, defineExport } from './person.ts';
import { defineApi, defineHook, defineRpc } from './requests.ts';

export const reportFeed = defineConsumer('recording', 'reports', [callEnded], { task: "Fetching a call's recording" });

const recordingLink = z.object({
  vapi_call_id: z.string(),
  url: z.string().describe('Plays with no other credential until `expires_at`'),
  path: z.string().describe('The same link without its origin, for a page that may load only from its own'),
  expires_at: instant,
  content_type: z.string(),
  size: z.number(),
  sha256: z.string(),
  archived_at: instant,
});
export type RecordingLink = z.infer<typeof recordingLink>;

export const getRecording = defineApi('recording', 'link', {
  method: 'GET',
  path: 'calls/:id/recording',
  discloses: true,
  summary: "A short-lived link to a call's audio. When there is none, the 404's message says why.",
  request: byId,
  reply: recordingLink,
});

export const playRecording = defineHook('recording', 'play', {
  method: 'GET',
  path: '/recordings/:site/:id',
  summary: 'The audio behind a signed link, whole or by range.',
  timeoutMs: 15_000,
});

export const discardRecording = defineRpc('recording', 'discard', {
  summary: "Delete a call's audio because its caller objected, and never archive it later.",
  callers: ['compliance'],
  request: z.object({ call_id: callId }),
  reply: nothing,
  timeoutMs: 20_000,
});

export const erasePerson = defineErase('recording');
export const exportPerson = defineExport('recording');
export const expireAudio = defineExpire('recording', 'audio');
