import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { siteFile } from '#libs/config/site.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { ask } from '../../cli/prompt.ts';
import { generateSecret } from '../../data-folder.ts';
import { personasFile } from '../../scenario-runner/personas.ts';
import { siteSchemaJson } from '../../site-files/schema.ts';
import { type Answers, knowledgeOutline, siteYaml } from './files.ts';
import { TRADES, type Trade } from './trades.ts';

export interface InitOptions {
  sites: string;
  trade?: string;
  name?: string;
  timezone?: string;
  country?: string;
  officePhone?: string;
  number?: string;
  callbox?: string;
  doorNumber?: string;
  reception: boolean;
  vapiKey?: string;
  smtpUrl?: string;
  emailFrom?: string;
}

const MAX_ID_LENGTH = 63;

/** Takes an answer from its flag, else from the terminal, else its default. A terminal may try again after a mistake. */
async function answer<Value>(
  given: string | undefined,
  question: string,
  read: (text: string) => Value,
  fallback = '',
): Promise<Value> {
  if (given !== undefined || !process.stdin.isTTY) return read(given ?? fallback);
  for (;;) {
    const text = await ask(`${question}${fallback && ` [${fallback}]`}:`);
    try {
      return read(text || fallback);
    } catch (error) {
      console.error((error as Error).message);
    }
  }
}

function readName(text: string): string {
  if (!text) throw new SetupError('The business needs a name. In a script, pass --name "My Business".');
  return text;
}

function readSender(text: string): string {
  if (!text) throw new SetupError('Mail needs a sender. In a script, pass --email-from desk@example.com.');
  return text;
}

/** Reads an answer as the site file will. */
function readAs<Value>(field: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const parsed = field.safeParse(text);
    if (!parsed.success) throw new SetupError(parsed.error.issues[0]?.message);
    return parsed.data;
  };
}

function askTrade({ trade, reception }: InitOptions): Promise<Trade> {
  const menu = Object.entries(TRADES).map(([name, { title }]) => `  ${name.padEnd(8)}${title}`);
  const read = (text: string): Trade => {
    const chosen = Object.entries(TRADES).find(([name]) => name === text.toLowerCase());
    if (!chosen) throw new SetupError(`"${text}" is not a trade. Choose from: ${Object.keys(TRADES).join(', ')}.`);
    return chosen[1];
  };
  return answer(
    reception ? trade : 'door',
    ['What kind of business is it?', ...menu, 'Trade'].join('\n'),
    read,
    'other',
  );
}

async function gatherAnswers(options: InitOptions): Promise<Answers> {
  const name = await answer(options.name, 'Name of the business', readName);
  const trade = await askTrade(options);
  const localZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const timezone = await answer(options.timezone, 'Time zone', readAs(siteFile.shape.timezone), localZone);
  const country = await answer(options.country, 'Country code', readAs(siteFile.shape.country), 'US');
  const phone = (given: string | undefined, question: string): Promise<string> =>
    answer(given, `${question} (Enter to skip)`, (text) => {
      const number = text && toE164(text, country);
      if (number === undefined) throw new SetupError(`"${text}" is not a phone number in ${country}.`);
      return number;
    });

  const reception = !!trade.reception;
  const officePhone = await phone(options.officePhone, 'Office phone, where a person answers');
  const number = reception ? await phone(options.number, "The receptionist's Vapi number") : '';
  const callbox = await phone(options.callbox, "If you have a door: the callbox's own number");
  if (!callbox && (options.doorNumber || !reception)) {
    throw new SetupError("A door needs the callbox's own number. Pass --callbox.");
  }
  const doorNumber = callbox && (await phone(options.doorNumber, 'The Vapi number that the callbox dials'));
  const vapiKey = await answer(options.vapiKey, "Vapi's private key (Enter to skip)", String);
  const smtpUrl = await answer(
    options.smtpUrl,
    'A mail server, as smtps://user:password@host:465 (Enter to skip)',
    String,
  );
  const emailFrom = smtpUrl && (await answer(options.emailFrom, 'The address that mail comes from', readSender));
  return {
    name,
    trade,
    timezone,
    country,
    reception,
    officePhone,
    number,
    callbox,
    doorNumber,
    vapiKey,
    smtpUrl,
    emailFrom,
  };
}

/** "José's Lawns" becomes `joses-lawns`. */
function idFrom(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g) ?? ['site'];
  return words.join('-').slice(0, MAX_ID_LENGTH);
}

export async function init(id: string | undefined, options: InitOptions): Promise<void> {
  const answers = await gatherAnswers(options);
  const site = id ?? idFrom(answers.name);
  if (!/^[\w-]+$/.test(site)) throw new SetupError('A site id has only letters, digits, - and _.');
  const dir = join(options.sites, site);
  if (existsSync(dir)) throw new SetupError(`${dir} exists already. Edit it, or give another id: foyer init <id>.`);

  const secrets = {
    VAPI_API_KEY: answers.vapiKey,
    SMTP_URL: answers.smtpUrl,
    ...(!answers.emailFrom && { EMAIL_FROM: '' }),
    ...(answers.reception && { RECEPTION_SECRET: generateSecret() }),
    ...(answers.callbox && { DOOR_SECRET: generateSecret() }),
  };
  mkdirSync(dir, { recursive: true });
  const envLines = Object.entries(secrets).map(([name, value]) => `${value ? '' : '# '}${name}=${value}\n`);
  writeFileSync(join(dir, '.env'), envLines.join(''), { mode: 0o600 });
  writeFileSync(join(dir, '.gitignore'), '.env\n');
  if (answers.reception) writeFileSync(join(dir, 'knowledge.md'), knowledgeOutline(answers));
  writeFileSync(join(dir, 'site.yaml'), siteYaml(answers));
  if (answers.trade.personas) {
    mkdirSync(join(dir, 'scenarios'));
    writeFileSync(join(dir, 'scenarios/personas.yaml'), personasFile(answers.trade.personas));
  }
  try {
    // A clinic's mail server may be left for later, and the site is not served until then.
    readSite(dir, { env: { EMAIL_FROM: 'later@example.com', ...process.env }, services: [] });
  } catch (error) {
    rmSync(dir, { recursive: true });
    throw error;
  }
  writeFileSync(join(options.sites, 'site.schema.json'), siteSchemaJson());

  const where = options.sites === 'sites' ? '' : ` --sites ${options.sites}`;
  const file = join(dir, 'site.yaml');
  const steps = [
    answers.trade.sendsCodes &&
      !answers.smtpUrl &&
      `Set SMTP_URL and EMAIL_FROM in ${join(dir, '.env')}. Patients are sent a code, so the site needs them to start.`,
    answers.trade.sendsCodes && 'Read docs/clinics.md: a clinic must arrange some things with its vendors first.',
    answers.callbox && `Set door.digits in ${file} to the key that releases the door.`,
    `FOYER_PUBLIC_URL=https://<your tunnel> npx foyer up${where}`,
    'In another terminal: npx foyer vapi sync, then npx foyer doctor',
    `npx foyer users invite <the owner> --site ${site}. They finish the set-up under Settings, or you do in ${file}.`,
  ].filter(Boolean);
  console.log(`Wrote ${dir}. Its secrets are in .env, which git ignores.

Next:
${steps.map((step, at) => `  ${at + 1}. ${step}`).join('\n')}`);
}
