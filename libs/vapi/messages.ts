import { z } from 'zod';
import type { Call } from '#libs/contracts/call.ts';
import { compiled } from '#libs/contracts/compiled.ts';
import { callId, storable } from '#libs/contracts/fields.ts';

/** Vapi's fields may be missing, null or of a type that it does not document. Any of those reads as absent. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema
    .nullish()
    .catch(undefined)
    .transform((value) => value ?? undefined);
}

export const someText = lenient(z.string().transform(storable));
const shortText = lenient(z.string().max(500).transform(storable));
const party = lenient(z.object({ number: shortText, sipUri: shortText }));

const callFields = z.object({
  call: lenient(
    z.object({
      id: callId,
      type: shortText,
      createdAt: lenient(z.iso.datetime({ offset: true })),
      customer: party,
      phoneNumber: party,
      phoneCallProvider: shortText,
      transport: lenient(z.object({ provider: shortText, forwardedFrom: shortText })),
      monitor: lenient(z.object({ controlUrl: shortText })),
    }),
  ),
  chat: lenient(z.object({ id: callId, sessionId: lenient(callId), previousChatId: lenient(callId) })),
  customer: party,
  phoneNumber: party,
});

const chatField = callFields.pick({ chat: true });

/** The call that a server message is about. A chat counts as a web call. */
export function readCall(message: unknown): Call | undefined {
  const { call, chat, customer, phoneNumber } = compiled(callFields).parse(message);
  const id = call?.id ?? chat?.sessionId ?? chat?.id;
  if (!id) return undefined;
  return {
    id,
    web: !call || call.type === 'webCall' || call.type === 'vapi.websocketCall',
    outbound: call?.type === 'outboundPhoneCall',
    from: call?.customer?.number ?? customer?.number ?? call?.customer?.sipUri ?? customer?.sipUri,
    dialled: phoneNumber?.number ?? call?.phoneNumber?.number,
    forwarded_from: call?.transport?.forwardedFrom,
    created_at: call?.createdAt,
    provider: call?.transport?.provider ?? call?.phoneCallProvider,
    control_url: call?.monitor?.controlUrl,
  };
}

/** For a chat with no session, where each turn has an id of its own. */
export function readChatTurn(message: unknown): { chat_id: string; previous_id?: string } | undefined {
  const { chat } = chatField.parse(message);
  return chat && !chat.sessionId ? { chat_id: chat.id, previous_id: chat.previousChatId } : undefined;
}

const invocation = { name: shortText, arguments: z.unknown().optional(), parameters: z.unknown().optional() };
const toolCall = z.object({ id: shortText, ...invocation, function: lenient(z.object(invocation)) });
const toolLists = z.object({
  toolCallList: lenient(z.array(toolCall)),
  toolCalls: lenient(z.array(toolCall)),
  toolWithToolCallList: lenient(
    z.array(z.object({ name: shortText, function: lenient(z.object({ name: shortText })), toolCall })),
  ),
});

export interface ToolCall {
  id: string;
  name: string;
  /** An object, or JSON text. */
  args: unknown;
}

/** The three lists repeat the same calls in several shapes, so only the first that has any is read. */
export function readToolCalls(message: unknown): ToolCall[] {
  const { toolCallList, toolCalls, toolWithToolCallList } = compiled(toolLists).parse(message);
  const configured = toolWithToolCallList?.map((tool) => ({
    ...tool.toolCall,
    name: tool.toolCall.name ?? tool.name ?? tool.function?.name,
  }));
  const list = [toolCallList, toolCalls, configured].find((calls) => calls?.length) ?? [];
  return list.flatMap(({ id, function: inner, ...outer }) => {
    const args = inner?.arguments ?? inner?.parameters ?? outer.arguments ?? outer.parameters ?? {};
    return id ? [{ id, name: inner?.name ?? outer.name ?? '', args }] : [];
  });
}
