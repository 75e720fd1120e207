import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureProgram, type Program } from '#infra/embedded/programs.ts';
import { ServerProcess } from '#infra/embedded/server-process.ts';
import { freePort } from '#infra/free-port.ts';

export const MAILPIT: Program = { name: 'mailpit', binaries: ['mailpit'], brew: 'mailpit', conda: 'mailpit' };

export interface Mail {
  subject: string;
  text: string;
  headers: Record<string, string[]>;
  /** Its calendar invitation with long lines joined, or nothing. */
  invitation: string;
  /** The same for the file of a series' later visits. */
  visits: string;
}

export interface MailServer {
  port: number;
  /** Oldest first. */
  mailTo(address: string): Promise<Mail[]>;
  /** Has the server answer one step of every delivery with an error, or none. */
  refuse(step?: 'Sender' | 'Recipient' | 'Authentication', code?: number): Promise<unknown>;
  stop(): Promise<void>;
}

/** A real Mailpit on loopback, which takes the user `desk` with the password `p@ss`. Throws a `SetupError` if this machine cannot get one. */
export async function scratchMail(): Promise<MailServer> {
  const [{ binDir }] = await ensureProgram(MAILPIT);
  const dir = mkdtempSync(join(tmpdir(), 'foyer-mail-'));
  const [port, apiPort] = [await freePort(), await freePort()];
  const request = (path: string, init?: RequestInit): Promise<Response> =>
    fetch(`http://127.0.0.1:${apiPort}/api/v1/${path}`, init);
  const read = async <Reply>(path: string): Promise<Reply> => (await (await request(path)).json()) as Reply;
  const server = new ServerProcess({
    name: 'Mailpit',
    command: join(binDir, 'mailpit'),
    args: [
      ...['--smtp', `127.0.0.1:${port}`, '--listen', `127.0.0.1:${apiPort}`, '--database', join(dir, 'mail.db')],
      ...['--disable-version-check', '--smtp-disable-rdns', '--smtp-auth-allow-insecure', '--enable-chaos'],
    ],
    options: { env: { MP_SMTP_AUTH: 'desk:p@ss' } },
    logFile: join(dir, 'mailpit.log'),
    probe: () => read('messages'),
  });
  await server.start();

  async function open({ ID }: { ID: string }): Promise<Mail> {
    const { Subject, Text, Attachments } = await read<{
      Subject: string;
      Text: string;
      Attachments: { PartID: string; FileName: string }[];
    }>(`message/${ID}`);
    const attached = async (name: string): Promise<string> => {
      const part = Attachments.find(({ FileName }) => FileName === name);
      return part ? (await (await request(`message/${ID}/part/${part.PartID}`)).text()).replace(/\r?\n /g, '') : '';
    };
    return {
      subject: Subject,
      text: Text,
      headers: await read(`message/${ID}/headers`),
      invitation: await attached('invite.ics'),
      visits: await attached('visits.ics'),
    };
  }

  return {
    port,
    async mailTo(address) {
      const { messages } = await read<{ messages: { ID: string }[] }>(
        `search?query=${encodeURIComponent(`addressed:${address}`)}`,
      );
      return Promise.all(messages.reverse().map(open));
    },
    refuse: (step, ErrorCode = 451) =>
      request('chaos', {
        method: 'PUT',
        body: JSON.stringify(step ? { [step]: { ErrorCode, Probability: 100 } } : {}),
      }),
    async stop() {
      await server.stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
