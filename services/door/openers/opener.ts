import type { Site } from '#libs/config/site.ts';
import type { Call, CallServer } from '#libs/contracts/call.ts';
import type { Language } from '#libs/language/languages.ts';
import type { ControlOutcome } from '#libs/vapi/control.ts';

interface OpenRequest {
  site: Site;
  call: Call;
  /** Where the call's assistant sends its messages, if we built it. */
  server: CallServer | null;
  language: Language;
  signal: AbortSignal;
}

/** Asks once for the door to be released. No opener can tell whether it was. */
export type Opener = (request: OpenRequest) => Promise<ControlOutcome>;
