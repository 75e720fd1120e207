import type { Trade } from './trades.ts';

/** What `foyer init` was told. An answer that was skipped is empty. */
export interface Answers {
  name: string;
  trade: Trade;
  timezone: string;
  country: string;
  reception: boolean;
  officePhone: string;
  number: string;
  callbox: string;
  doorNumber: string;
  vapiKey: string;
  smtpUrl: string;
  emailFrom: string;
}

// JSON strings are YAML, and keep any name as text.
const quoted = JSON.stringify;

function numbers(number: string): string {
  return `[${number && quoted(number)}] # Vapi numbers that "foyer vapi sync" points at this line`;
}

function email({ trade, smtpUrl, emailFrom }: Answers): string {
  const from = emailFrom ? quoted(emailFrom) : '${EMAIL_FROM}';
  const lines = [
    "email: # sends the owner's notices, invitations and callers' codes",
    '  smtp_url: ${SMTP_URL}',
    `  from: ${from}`,
  ];
  return lines.map((line) => (smtpUrl || trade.sendsCodes ? line : `# ${line}`)).join('\n');
}

export function siteYaml(answers: Answers): string {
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
checklist: true # Today lists what is left to set up

${vapi}

${email(answers)}
`;
  const reception = `
reception:
  secret: \${RECEPTION_SECRET}
  numbers: ${numbers(answers.number)}
  assistant_name: Sophie
  hours: # for appointments; the phone is answered at all hours
    mon-fri: 09:00-17:00
${answers.trade.reception?.replace(/^/gm, '  ')}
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

export function knowledgeOutline({ trade }: Answers): string {
  const intro =
    '<!-- Write under each heading as you would say it on the phone. Callers never hear a note like this. -->';
  const sections = Object.entries(trade.outline).map(([heading, hint]) => `## ${heading}\n\n<!-- ${hint} -->`);
  return `${[intro, ...sections].join('\n\n')}\n`;
}
