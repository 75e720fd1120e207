import type { FakeMailServer } from '../fakes/mail.ts';
import type { FakeTwilio } from '../fakes/twilio.ts';

interface Senders {
  twilio: FakeTwilio;
  mail: FakeMailServer;
}

/** A code that Foyer sent to a customer's phone or mailbox. */
export interface SentCode {
  to: string;
  code: string;
}

const CODE = /\b\d{6}\b/;

/** The keys that let a scratch site send codes, and nothing else, through the fakes. Each sender is the site's id. */
export function codeChannels({ twilio, mail }: Senders, site: string): object {
  return {
    twilio: { ...twilio.settings(), from: undefined, messaging_service_sid: site },
    texts: { confirmations: false, reminders: false },
    email: { ...mail.settings(), from: `${site}@example.com`, confirmations: false },
  };
}

/** Texts first, and then emails. */
export function codesSent({ twilio, mail }: Senders, site: string): SentCode[] {
  const texts = twilio.messages.filter(({ from }) => from === site);
  const emails = mail.messages
    .filter((message) => message.includes(`From: ${site}@`))
    .map((message) => ({ to: /^To: (.*)/m.exec(message)?.[1] ?? '', body: message.slice(message.indexOf('\n\n')) }));
  return [...texts, ...emails].flatMap(({ to, body }) => CODE.exec(body)?.map((code) => ({ to, code })) ?? []);
}
