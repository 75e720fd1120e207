import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { siteFile } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { ask } from '../cli/prompt.ts';
import { generateSecret } from '../data-folder.ts';
import { siteSchemaJson } from '../site-files/schema.ts';

export interface InitOptions {
  sites: string;
  name?: string;
  timezone?: string;
  country?: string;
  officePhone?: string;
  number?: string;
  callbox?: string;
  doorNumber?: string;
  reception: boolean;
  vapiKey?: string;
}

type Answers = Required<Omit<InitOptions, 'sites'>>;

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

/** Reads an answer as the site file will. */
function readAs<Value>(field: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const parsed = field.safeParse(text);
    if (!parsed.success) throw new SetupError(parsed.error.issues[0]?.message);
    return parsed.data;
  };
}

async function gatherAnswers(options: InitOptions): Promise<Answers> {
  const name = await answer(options.name, 'Name of the business', readName);
  const localZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const timezone = await answer(options.timezone, 'Time zone', readAs(siteFile.shape.timezone), localZone);
  const country = await answer(options.country, 'Country code', readAs(siteFile.shape.country), 'US');
  const phone = (given: string | undefined, question: string): Promise<string> =>
    answer(given, `${question} (Enter to skip)`, (text) => {
      const number = text && toE164(text, country);
      if (number === undefined) throw new SetupError(`"${text}" is not a phone number in ${country}.`);
      return number;
    });

  const { reception } = options;
  const officePhone = await phone(options.officePhone, 'Office phone, where a person answers');
  const number = reception ? await phone(options.number, "The receptionist's Vapi number") : '';
  const callbox = await phone(options.callbox, "If you have a door: the callbox's own number");
  if (!callbox && (options.doorNumber || !reception)) {
    throw new SetupError("A door needs the callbox's own number. Pass --callbox.");
  }
  const doorNumber = callbox && (await phone(options.doorNumber, 'The Vapi number that the callbox dials'));
  const vapiKey = await answer(options.vapiKey, "Vapi's private key (Enter to skip)", String);
  return { name, timezone, country, reception, officePhone, number, callbox, doorNumber, vapiKey };
}

function siteYaml(answers: Answers): string {
  // JSON strings are YAML, and keep any name as text.
  const quoted = JSON.stringify;
  const numbers = (number: string): string =>
    `[${number && quoted(number)}] # Vapi numbers that "foyer vapi sync" points at this line`;
  const officePhone = answers.officePhone
    ? `office_phone: ${quoted(answers.officePhone)}`
    : '# office_phone: "+17275550100"';
  const vapi = answers.vapiKey ? 'vapi:\n  api_key: ${VAPI_API_KEY}' : '# vapi:\n#   api_key: ${VAPI_API_KEY}';
  const top = `# yaml-language-server: $schema=../site.schema.json
# Values written as a dollar sign and a name in braces come from the .env file beside this one.
name: ${quoted(answers.name)}
timezone: ${answers.timezone}
country: ${quoted(answers.country)}
${officePhone} # where transfers go

${vapi}
`;
  const reception = `
reception:
  secret: \${RECEPTION_SECRET}
  numbers: ${numbers(answers.number)}
  assistant_name: Sophie
  hours: # for appointments; the phone is answered at all hours
    mon-fri: 09:00-17:00
  services:
    - { name: Appointment, duration: 1h }
  knowledge: [knowledge.md]
`;
  const door = `
door:
  secret: \${DOOR_SECRET}
  numbers: ${numbers(answers.doorNumber)}
  callers: [${quoted(answers.callbox)}] # the callbox
  digits: "1" # the key that releases the door
`;
  return top + (answers.reception ? reception : '') + (answers.callbox ? door : '');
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
    ...(answers.reception && { RECEPTION_SECRET: generateSecret() }),
    ...(answers.callbox && { DOOR_SECRET: generateSecret() }),
  };
  mkdirSync(dir, { recursive: true });
  const envLines = Object.entries(secrets).map(([name, value]) => `${value ? '' : '# '}${name}=${value}\n`);
  writeFileSync(join(dir, '.env'), envLines.join(''), { mode: 0o600 });
  writeFileSync(join(dir, '.gitignore'), '.env\n');
  if (answers.reception) writeFileSync(join(dir, 'knowledge.md'), `# ${answers.name}\n`);
  writeFileSync(join(dir, 'site.yaml'), siteYaml(answers));
  try {
    readSite(dir, { env: process.env, services: SERVICE_NAMES });
  } catch (error) {
    rmSync(dir, { recursive: true });
    throw error;
  }
  writeFileSync(join(options.sites, 'site.schema.json'), siteSchemaJson());

  const where = options.sites === 'sites' ? '' : ` --sites ${options.sites}`;
  const file = join(dir, 'site.yaml');
  const edit = answers.reception
    ? `Put your hours and services in ${file}, and your prices and policies in knowledge.md.`
    : `Set door.digits in ${file} to the key that releases the door.`;
  console.log(`Wrote ${dir}. Its secrets are in .env, which git ignores.

Next:
  1. ${edit}
  2. FOYER_PUBLIC_URL=https://<your tunnel> npx foyer up${where}
  3. In another terminal: npx foyer vapi sync, then npx foyer doctor`);
}
