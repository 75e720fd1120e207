import type { Context } from '#libs/service/context.ts';
import { previousChat } from '#libs/vapi/calls.ts';
import { findChatStart, saveChats } from '../sql/chats.ts';

// Only the turns since the last one that used a tool are walked.
const MOST_TURNS_WALKED = 100;

/** The id of a chat's first turn. Foyer hears only of turns that use a tool, so Vapi is asked about those between. */
export async function startOfChat(
  context: Context,
  { chat_id, previous_id }: { chat_id: string; previous_id?: string },
): Promise<{ call_id: string }> {
  const { sql, site } = context;
  const known = await findChatStart(sql, site.id, chat_id);
  if (known) return { call_id: known };
  const turns = [chat_id];
  let start: string | undefined;
  let previous = previous_id ?? (await previousChat(context, chat_id));
  while (previous && turns.length < MOST_TURNS_WALKED) {
    start = await findChatStart(sql, site.id, previous);
    if (start) break;
    turns.push(previous);
    previous = await previousChat(context, previous);
  }
  const call_id = start ?? (turns.at(-1) as string);
  await saveChats(sql, site.id, turns, call_id);
  return { call_id };
}
