import {
  type CountryCode,
  findPhoneNumbersInText,
  type PhoneNumber,
  parsePhoneNumberFromString,
} from 'libphonenumber-js/min';
import { toEmail } from '#libs/speech/email.ts';
import type { Field } from './fields.ts';
import { WHOSE } from './names.ts';
import { type Cell, quoted, type Row } from './row.ts';

const KIND =
  '(?:main|primary|preferred|home|work|business|office|other|secondary|alternate|alt|additional|personal|day|evening|companymain)';
const NUMBER = '\\d?(?:number|no|value)?s?\\d?$';

export const CONTACT_FIELDS = {
  mobile: {
    label: 'Mobile number',
    headings: [
      new RegExp(`^${WHOSE}?(?:mobile|cell)(?:phone)?${NUMBER}`),
      /^text(?:reminder|messageenabled)(?:phone)?(?:number|no)?$/,
    ],
  },
  phone: {
    label: 'Phone number',
    headings: [
      new RegExp(`^${WHOSE}?(?:main|primary)?(?:phone|telephone|tel)1?(?:number|no|value)?s?$`),
      new RegExp(`^${WHOSE}?${KIND}?(?:phone|telephone|tel)${NUMBER}`),
      new RegExp(`^(?:${WHOSE}?${KIND}|contact)(?:number|no)s?$`),
    ],
  },
  phone_kind: { label: 'Kind of phone number', headings: [/^phone\d*(?:label|type)$/] },
  extension: { label: 'Extension', headings: [/^(?:phone)?ext(?:ension)?$/] },
  email: {
    label: 'Email',
    headings: ['email', new RegExp(`^${WHOSE}?${KIND}?e?mail\\d?(?:address|value)?(?:e?s)?\\d?$`)],
  },
} satisfies Record<string, Field>;

type ContactRow<Name extends string> = Row<Name | keyof typeof CONTACT_FIELDS>;

export interface WrittenPhones {
  /** E.164, the mobile first. */
  phones: string[];
  mobile: string | null;
  /** By number. */
  extensions: Record<string, string>;
}

// Google Contacts joins values with ":::". A comma, a slash or "or" divides only two whole numbers.
const BETWEEN_PHONES =
  /:::|[;\n]|(?=[,/ ])(?<=(?:\d[-. )]{0,2}){7}|[a-z]\) ?|x ?\d{1,6})(?:[,/]| or )(?= ?[+(]?(?:\d[-. )]{0,2}){7})/;
const BETWEEN_EMAILS = /:::|[;\n]|(?=[,\s/])(?<=@[\w.-]{1,255}>?)[,\s/]+(?:or |and )?/;
const DIGITS_OF_TWO = 16;
// The search for numbers in a text is slow.
const LONGEST_LIST = 250;
const FAX = /\b(?:fax|f)\b/i;
const MOBILE = /\b(?:mobile|cell|iphone|c|m)\b/i;
const REMARK = /(?<!\p{L})(?!(?:x|ext|extension|tel|phone|mobile|cell)\b)\p{L}{2,}/iu;

function partsOf({ text }: Cell, between: RegExp): string[] {
  return text
    .split(between)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** Parts a text such as "Home 727-555-0101 Fax 727-555-0102", so that each number keeps its own label. */
function eachNumber(text: string, country: CountryCode): string[] {
  if (text.length > LONGEST_LIST || text.replace(/\D/g, '').length < DIGITS_OF_TWO) return [text];
  const found = findPhoneNumbersInText(text, country);
  const labelsLead = /\p{L}/u.test(text.slice(0, found[0]?.startsAt));
  const cuts = labelsLead
    ? found.slice(0, -1).map(({ endsAt }) => endsAt)
    : found.slice(1).map(({ startsAt }) => startsAt);
  return [0, ...cuts].map((from, at) => text.slice(from, cuts[at]).replace(/^[\s,|&/]+|[\s,|&/]+$/g, ''));
}

function parsePhone(written: string, country: CountryCode): PhoneNumber | undefined {
  const text = written.replace(/(?<=^\+?\d{7,15})[.,]0+$/, '');
  const number = parsePhoneNumberFromString(text, country);
  if (number?.isPossible()) return number;
  // A spreadsheet drops the plus from what it takes for a number.
  const international = /^\d{11,}$/.test(text) ? parsePhoneNumberFromString(`+${text}`) : undefined;
  return international?.isValid() ? international : undefined;
}

/** The number, unless there is none to keep. The row is told what was left out. */
function readPhone<Name extends string>(
  row: ContactRow<Name>,
  cell: Cell,
  kind: string,
  country: CountryCode,
): PhoneNumber | undefined {
  const { text } = cell;
  const leaveOut = (why: string): undefined => void row.note(`${quoted(text)} ${why}`, cell);
  if (FAX.test(kind)) return leaveOut('is a fax, and is left out.');
  if (/^\d[.,]\d+e\+?\d+$/i.test(text))
    return leaveOut('was rounded by a spreadsheet, and is left out. Format the column as text.');
  const number = parsePhone(text, country);
  if (!number) return leaveOut('is not a phone number with an area code, and is left out.');
  if (REMARK.test(text)) leaveOut('is kept without its words.');
  return number;
}

export function readPhones<Name extends string>(row: ContactRow<Name>, country: CountryCode): WrittenPhones {
  const place = ({ key }: Cell): string | undefined => /\d+/.exec(key)?.[0];
  const kinds = row.takeAll('phone_kind');
  const mobiles = row.takeAll('mobile');
  const numbers: { number: string; ext: string | undefined; isMobile: boolean }[] = [];
  for (const cell of [...mobiles, ...row.takeAll('phone')]) {
    const label = kinds.find((each) => place(each) === place(cell))?.text ?? '';
    for (const text of partsOf(cell, BETWEEN_PHONES).flatMap((part) => eachNumber(part, country))) {
      const kind = `${label} ${text}`;
      const phone = readPhone(row, { ...cell, text }, kind, country);
      const isMobile = mobiles.includes(cell) || MOBILE.test(kind);
      if (phone) numbers.push({ number: phone.number, ext: phone.ext, isMobile });
    }
  }
  const switchboard = numbers.find(({ isMobile, ext }) => !isMobile && !ext);
  if (switchboard && /^\d{1,10}$/.test(row.peek('extension')[0]?.text ?? '')) switchboard.ext = row.take('extension');
  const mobile = numbers.find(({ isMobile }) => isMobile)?.number ?? null;
  const phones = numbers.map(({ number }) => number);
  const extensions: WrittenPhones['extensions'] = {};
  for (const { number, ext } of numbers) if (ext) extensions[number] = ext;
  return { phones: [...new Set(mobile ? [mobile, ...phones] : phones)], mobile, extensions };
}

export function readEmails<Name extends string>(row: ContactRow<Name>): string[] {
  const emails = new Set<string>();
  for (const cell of row.takeAll('email')) {
    for (const part of partsOf(cell, BETWEEN_EMAILS)) {
      const email = toEmail(part);
      if (email) emails.add(email);
      else row.note(`${quoted(part)} is not an email address, and is left out.`, cell);
    }
  }
  return [...emails];
}
