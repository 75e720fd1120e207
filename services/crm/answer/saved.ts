// Web calls and chat use an assistant that is saved at Vapi, as nothing asks Foyer for one when they begin.

import type { Site } from '#libs/config/site.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import { languageAt } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { lineAssistant } from '#libs/vapi/assistant.ts';
import { refreshAssistant } from '#libs/vapi/setup.ts';
import { buildReceptionist } from './assistant.ts';
import { callerNotes } from './notes.ts';

/** Vapi keeps it for months, so it holds no knowledge, and its date is a template that Vapi fills. */
function planToSave(site: Site): AssistantPlan {
  const today = `{{"now" | date: "%A, %B %d, %Y at %I:%M %p", "${site.timezone}"}}`;
  const notes = callerNotes(site, { hasNumber: false });
  return buildReceptionist(site, { language: languageAt(site), today, notes });
}

export async function assistantToSave(
  { site }: Context,
  server: CallServer,
): Promise<{ assistant: Record<string, unknown> }> {
  return { assistant: lineAssistant(site, 'reception', planToSave(site), server) };
}

export async function followSettingsChange(context: Context): Promise<void> {
  const { site } = context;
  if (site.reception && site.vapi.api_key) await refreshAssistant(context, planToSave(site));
}
