import type { Report } from '#libs/contracts/call.ts';
import type { Consent } from '#libs/contracts/compliance.ts';
import { hadNoAssistant } from '#libs/vapi/ending.ts';

export interface Greeting {
  text: string;
  source: NonNullable<Consent['disclosure_source']>;
}

export type Disclosure = Pick<Consent, 'disclosure' | 'disclosure_text' | 'disclosure_source'>;

// Reports do not say when the greeting ended, so it is timed at 160 words a minute, the pace of a synthetic voice.
const MS_PER_WORD = 375;

function assistantSpoke({ turns }: Report): boolean {
  return turns.some(({ role }) => role === 'assistant');
}

/** A greeting that we stored was never heard if Vapi gave up on the call, or the gateway gave up on the answer. */
export function wentUnanswered(report: Report): boolean {
  return hadNoAssistant(report) && !assistantSpoke(report);
}

function hadTimeFor(greeting: string, { started_at, ended_at, turns }: Report): Consent['disclosure'] {
  const needsMs = greeting.trim().split(/\s+/).length * MS_PER_WORD;
  if (started_at && ended_at) return ended_at.getTime() - started_at.getTime() >= needsMs ? 'given' : 'cut_short';
  return turns.some(({ seconds }) => seconds * 1000 >= needsMs) ? 'given' : 'unknown';
}

/** What the log may claim about a call. It claims no more than the report shows. */
export function judgeDisclosure(report: Report, greeting: Greeting | undefined): Disclosure {
  if (!greeting || wentUnanswered(report)) {
    return { disclosure: assistantSpoke(report) ? 'unknown' : 'none', disclosure_text: null, disclosure_source: null };
  }
  const { text, source } = greeting;
  return { disclosure: hadTimeFor(text, report), disclosure_text: text, disclosure_source: source };
}
