import { once } from 'node:events';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { SendMailOptions } from 'nodemailer';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import type { EmailSettings } from '#libs/config/sections/outreach.ts';

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

/** A failure of nodemailer's, with the server's code if it gave one. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** Connects and signs in, does some work, and hangs up. Off this machine, nothing is sent without TLS. */
export async function withSmtp(
  { smtp_url }: EmailSettings,
  signal: AbortSignal,
  work?: (connection: SMTPConnection) => Promise<unknown>,
): Promise<void> {
  const [{ default: Connection }, { parseConnectionUrl }] = await Promise.all([
    import('nodemailer/lib/smtp-connection'),
    import('nodemailer/lib/shared'),
  ]);
  const { host = '', port, secure, auth } = parseConnectionUrl(smtp_url.reveal());
  const isLocal = LOOPBACK.test(host);
  const connection = new Connection({ host, port, secure, requireTLS: !isLocal, ignoreTLS: isLocal });
  async function converse(): Promise<void> {
    await promisify(connection.connect).call(connection);
    if (auth) await promisify(connection.login).call(connection, auth);
    await work?.(connection);
  }
  // A connection reports most failures as events, and some after it has been closed.
  connection.on('error', () => {});
  const failed = once(connection, 'error', { signal }).then(([error]) => Promise.reject(error));
  await Promise.race([converse(), failed]).finally(() => connection.close());
}

/** `committing` runs once the server has asked for the message. Until it has ended, nothing can have been delivered. */
export async function handOver(
  connection: SMTPConnection,
  mail: SendMailOptions,
  committing: () => Promise<void>,
): Promise<void> {
  const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
  const message = new MailComposer({ ...mail, disableFileAccess: true, disableUrlAccess: true }).compile();
  const bytes = await message.build();
  async function* content(): AsyncGenerator<Buffer> {
    await committing();
    yield bytes;
  }
  await promisify(connection.send).call(connection, message.getEnvelope(), Readable.from(content()));
}
