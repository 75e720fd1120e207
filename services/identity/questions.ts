// What a caller is asked when it is not yet clear who they are. Each is a whole tool result but for its status.
import type { Phrases } from '#libs/language/languages.ts';

export interface Question {
  say: string;
  instruction: string;
}

const INSTRUCTIONS = {
  askName: 'Send the same request again with their name.',
  askWhoFor: 'Send the same request again with that name.',
  askSpelling:
    'That name may mean more than one person. Send it again as spelled, with new_person: true if they are not on file, or false if they are.',
  askProof: 'Send those to client_lookup. If they are new, take their name instead.',
  askLastFour: 'Send them to client_lookup with the email.',
  askNumber: 'Send the same request again with their name and phone_number.',
  notFound:
    'For a customer, send client_lookup their email and the last four digits of their number. For someone new, send their name to book_event or create_client.',
  notVerified: 'Do not say why. They may also go on as a new customer.',
  onlyOne: 'This call cannot act for anyone else. Use request_callback if they agree.',
  tooManyPeople: 'Use request_callback if they agree.',
  needsCode: 'If they agree, use verify_code, and then try again. If not, offer a callback.',
} satisfies Partial<Record<keyof Phrases['identity'], string>>;

export function asking<const Status extends string>(
  status: Status,
  { identity }: Phrases,
  question: keyof typeof INSTRUCTIONS,
): Question & { status: Status } {
  return { status, say: identity[question], instruction: INSTRUCTIONS[question] };
}
