import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isSupportedCountry } from 'libphonenumber-js/min';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { toE164 } from '#libs/speech/phone.ts';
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

/** Takes each answer from its flag, else asks for it in a terminal, else uses its default. */
async function gatherAnswers(options: InitOptions): Promise<Answers> {
  const terminal = process.stdin.isTTY ? createInterface({ input: process.stdin, output: process.stdout }) : undefined;
  const ask = async (given: string | undefined, question: string, fallback = ''): Promise<string> =>
    given ?? ((await terminal?.question(`${question}${fallback && ` [${fallback}]`}: `))?.trim() || fallback);
  try {
    const name = await ask(options.name, 'Name of the business');
    if (!name) throw new SetupError('The business needs a name. Pass --name "My Business".');
    const timezone = await ask(options.timezone, 'Time zone', new Intl.DateTimeFormat().resolvedOptions().timeZone);
    const country = (await ask(options.country, 'Country code', 'US')).toUpperCase();
    if (!isSupportedCountry(country)) throw new SetupError(`"${country}" is not a country code such as US or GB.`);
    const askNumber = async (given: string | undefined, question: string): Promise<string> => {
      const written = await ask(given, `${question} (Enter to skip)`);
      const number = written && toE164(written, country);
      if (number !== undefined) return number;
      if (!terminal || given) throw new SetupError(`"${written}" is not a phone number in ${country}.`);
      return askNumber(undefined, 'That is not a phone number. Try again');
    };
    const { reception } = options;
    const officePhone = await askNumber(options.officePhone, 'Office phone, where a person answers');
    const number = reception ? await askNumber(options.number, "The receptionist's Vapi number") : '';
    const callbox = await askNumber(options.callbox, "If you have a door: the callbox's own number");
    if (!callbox && (options.doorNumber || !reception))
      throw new SetupError("A door needs the callbox's own number. Pass --callbox.");
    const doorNumber = callbox && (await askNumber(options.doorNumber, 'The Vapi number that the callbox dials'));
    const vapiKey = await ask(options.vapiKey, "Vapi's private key (Enter to skip)");
    return { name, timezone, country, reception, officePhone, number, callbox, doorNumber, vapiKey };
  } finally {
    terminal?.close();
  }
}

function siteYaml(answers: Answers): string {
  // JSON strings are YAML, and keep any name as text.
  const quoted = JSON.stringify;
  const numbers = (number: string): string =>
    `[${number && quoted(number)}] # Vapi numbers that "foyer vapi sync" points at this line`;
  const top = `# yaml-language-server: $schema=../site.schema.json
# Values written as a dollar sign and a name in braces come from the .env file beside this one.
name: ${quoted(answers.name)}
timezone: ${answers.timezone}
country: ${quoted(answers.country)}
${answers.officePhone ? `office_phone: ${quoted(answers.officePhone)}` : '# office_phone: "+17275550100"'} # where transfers go

${answers.vapiKey ? 'vapi:\n  api_key: ${VAPI_API_KEY}' : '# vapi:\n#   api_key: ${VAPI_API_KEY}'}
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

export async function init(id: string | undefined, options: InitOptions): Promise<void> {
  const answers = await gatherAnswers(options);
  const slug = answers.name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z\d]+/g)
    ?.join('-');
  const site = id ?? slug?.slice(0, 63) ?? 'site';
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
  console.log(`Wrote ${dir}. Its secrets are in .env, which git ignores.

Next:
  1. Put your hours and services in ${join(dir, 'site.yaml')}, and your prices and policies in knowledge.md.
  2. FOYER_PUBLIC_URL=https://<your tunnel> foyer up${where}
  3. foyer vapi sync
  4. foyer doctor`);
}
