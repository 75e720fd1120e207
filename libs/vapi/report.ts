import { z } from 'zod';
import type { Call, Report, ReportedToolCall, Turn } from '#libs/contracts/call.ts';
import { compiled } from '#libs/contracts/compiled.ts';
import { type Line, storable } from '#libs/contracts/fields.ts';
import { lenient, someText } from './messages.ts';
import { withoutCodes } from './without-codes.ts';

const moment = lenient(
  z.union([z.string(), z.number()]).pipe(z.coerce.date<string | number>().min(new Date(0)).max(new Date('9999'))),
);
const amount = lenient(z.number());
const asText = lenient(
  z
    .unknown()
    .transform((value) =>
      value == null ? undefined : storable(typeof value === 'string' ? value : JSON.stringify(value)),
    ),
);

function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[] | undefined> {
  return lenient(z.array(lenient(item)).transform((items) => items.filter((each) => each !== undefined)));
}

const spoken = z.object({
  role: z.string(),
  message: someText,
  secondsFromStart: amount,
  toolCalls: listOf(z.object({ id: someText, function: z.object({ name: someText, arguments: asText }) })),
  toolCallId: someText,
  result: asText,
});
type Spoken = z.infer<typeof spoken>;

const history = {
  transcript: someText,
  messages: listOf(spoken),
  recordingUrl: someText,
  stereoRecordingUrl: someText,
};

const fields = z.object({
  ...history,
  startedAt: moment,
  endedAt: moment,
  endedReason: someText,
  summary: someText,
  cost: amount,
  costs: listOf(z.object({ type: z.string().transform(storable), cost: z.number() })),
  costBreakdown: lenient(z.record(z.string(), z.unknown())),
  assistant: lenient(z.object({ firstMessage: someText })),
  analysis: lenient(z.object({ summary: someText })),
  artifact: lenient(
    z.object({
      ...history,
      recording: lenient(z.object({ stereoUrl: someText, mono: lenient(z.object({ combinedUrl: someText })) })),
      presignedMonoUrl: someText,
      presignedStereoUrl: someText,
      presignedUrlsExpiresAt: moment,
      transfers: listOf(z.object({ status: someText })),
      structuredOutputs: lenient(z.record(z.string(), lenient(z.object({ name: someText, result: asText })))),
    }),
  ),
});
type Fields = z.infer<typeof fields>;

const ANSWERED = ['connected', 'completed'];

const ROLES = new Map<string, Turn['role']>([
  ['bot', 'assistant'],
  ['assistant', 'assistant'],
  ['user', 'caller'],
]);

function turnsOf(messages: Spoken[]): Turn[] {
  return messages.flatMap(({ role: theirs, message: text, secondsFromStart: seconds = 0 }) => {
    const role = ROLES.get(theirs);
    return role && text ? [{ role, text, seconds }] : [];
  });
}

function toolCallsOf(messages: Spoken[]): ReportedToolCall[] {
  const results = new Map(messages.map(({ toolCallId, result }) => [toolCallId, result]));
  return messages.flatMap(({ toolCalls = [], secondsFromStart: seconds = 0 }) =>
    toolCalls.map(({ id = '', function: { name = '', arguments: args = '' } }) => ({
      id,
      name,
      arguments: args,
      result: results.get(id),
      seconds,
    })),
  );
}

function costsOf({ costs, costBreakdown = {} }: Fields): Record<string, number> {
  const byType = new Map<string, number>();
  for (const { type, cost } of costs ?? []) byType.set(type, (byType.get(type) ?? 0) + cost);
  if (byType.size > 0) return Object.fromEntries(byType);
  // The older breakdown mixes dollars with token counts.
  const dollars = ['transport', 'stt', 'llm', 'tts', 'vapi'].filter((type) => typeof costBreakdown[type] === 'number');
  return Object.fromEntries(dollars.map((type) => [type, costBreakdown[type] as number]));
}

function recordingOf({ artifact, ...top }: Fields): Report['recording'] {
  const url = artifact?.presignedMonoUrl ?? artifact?.presignedStereoUrl;
  if (url) return { url, expires_at: artifact?.presignedUrlsExpiresAt };
  // These addresses are private, and only show that there is a recording to ask the API for.
  const signs = [
    artifact?.recording?.stereoUrl,
    artifact?.recording?.mono?.combinedUrl,
    artifact?.recordingUrl,
    artifact?.stereoRecordingUrl,
    top.recordingUrl,
    top.stereoRecordingUrl,
  ];
  return signs.some(Boolean) ? {} : undefined;
}

/** Trims an end-of-call report, or a call from Vapi's API, to what we keep. Prompts and echoed secrets stay behind. */
export function readReport(message: unknown, { control_url: _secret, ...call }: Call, line: Line): Report {
  const read = compiled(fields).parse(message);
  const messages = read.artifact?.messages?.length ? read.artifact.messages : (read.messages ?? []);
  const outputs = Object.values(read.artifact?.structuredOutputs ?? {});
  const lastTransfer = read.artifact?.transfers?.at(-1)?.status;
  return withoutCodes({
    call,
    line,
    started_at: read.startedAt,
    ended_at: read.endedAt,
    ended_reason: read.endedReason,
    transfer_answered: lastTransfer ? ANSWERED.includes(lastTransfer) : undefined,
    first_message: read.assistant?.firstMessage,
    transcript: read.artifact?.transcript ?? read.transcript,
    turns: turnsOf(messages),
    tool_calls: toolCallsOf(messages),
    cost: read.cost,
    cost_breakdown: costsOf(read),
    summary: read.analysis?.summary ?? read.summary,
    outputs: Object.fromEntries(
      outputs.flatMap((output) => (output?.name && output.result ? [[output.name, output.result]] : [])),
    ),
    recording: recordingOf(read),
  });
}
