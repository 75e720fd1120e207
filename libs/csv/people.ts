import { type CountryCode, isValidPhoneNumber } from 'libphonenumber-js/min';
import { toEmail } from '#libs/speech/email.ts';
import { fold, properName } from '#libs/speech/name.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { quoted, type Row, RowProblem } from './row.ts';

const WHOSE = '(?:customer|client|contact|visitor|guest)';
const KIND = '(?:main|primary|mobile|cell|home|work|business|office|other|secondary|alternate|alt|personal)';
const PHONE = '(?:phone|telephone|tel|mobile|cell)';

/** A person, as spreadsheets, Jobber, Outlook and Google Contacts head them. */
export const PERSON_COLUMNS = {
  name: ['name', 'full name', 'display name', new RegExp(`^${WHOSE}(?:full)?(?:name)?$`)],
  first_name: ['first name', new RegExp(`^${WHOSE}?(?:first|given|fore|f)(?:name)?$`)],
  last_name: ['last name', new RegExp(`^${WHOSE}?(?:last|family|sur|l)(?:name)?$`)],
  company: ['company', /^(?:company|business|organi[sz]ation)1?(?:name)?$/],
  phone: [
    'phone',
    new RegExp(`^${WHOSE}?(?:main|primary|mobile|cell)?${PHONE}1?(?:number|no|value)?s?$`),
    new RegExp(`^${WHOSE}?${KIND}?${PHONE}\\d?(?:number|no|value)?s?\\d?$`),
    'contact number',
  ],
  email: ['email', new RegExp(`^${WHOSE}?${KIND}?e?mail\\d?(?:address|value)?(?:e?s)?\\d?$`)],
};

// What stands before an address column's own name, and says which address it is part of.
const PLACE = '^(?:service|property|site|job|client|customer|home|business|work|other|billing|mailing|shipping)?';
const GROUP = new RegExp(`${PLACE}(?:address\\d(?=[a-z]))?`);
const part = (names: string): RegExp => new RegExp(`${GROUP.source}(?:${names})$`);

export const ADDRESS_COLUMNS = {
  address: ['address', part('(?:full)?address(?:es)?|formatted|location')],
  street: [
    part('street(?:address)?1?|address(?:line)?1'),
    part('street(?:address)?2|address(?:line)?2|extendedaddress'),
  ],
  city: [part('city|town')],
  region: [part('state|province|region|stateprovince|provincestate')],
  postcode: [part('zip(?:code)?|post(?:al)?code|zippostalcode')],
};

// Google Contacts joins values with ":::". A comma, a slash or "or" divides only two whole numbers.
const BETWEEN_PHONES = /:::|[;\n]|(?<=(?:\d[-. )]{0,2}){7})(?:[,/]| or )(?= ?[+(]?(?:\d[-. )]{0,2}){7})/;

type PersonField = keyof typeof PERSON_COLUMNS;
type AddressField = keyof typeof ADDRESS_COLUMNS;

export interface WrittenPerson {
  name: string | undefined;
  /** E.164. */
  phones: string[];
  email: string | undefined;
}

/** In proper case: the whole name, else first and last, else the company. */
export function readName<Field extends string>(row: Row<Field | PersonField>): string | undefined {
  const [first, last, whole] = [row.get('first_name'), row.get('last_name'), row.get('name')];
  // Beside a column of surnames, "Name" may hold first names.
  const isWhole = whole && (first || !last || fold(whole).includes(fold(last)));
  const parts = isWhole ? [whole] : [first ?? whole ?? '', last ?? ''];
  const name = properName(...parts) || properName(row.get('company') ?? '');
  if (name.length > 200) throw new RowProblem('The name is over 200 characters.');
  return name || undefined;
}

function readPhone(written: string, country: CountryCode): string {
  if (/^\d[.,]\d+e\+?\d+$/i.test(written))
    throw new RowProblem(`A spreadsheet rounded the phone number to ${written}. Format the column as text.`);
  const text = written.replace(/(?<=^\+?\d{7,})[.,]0+$/, '');
  // A spreadsheet drops the plus from what it takes for a number.
  const phone = toE164(text, country) ?? (/^\d{11,}$/.test(text) && isValidPhoneNumber(`+${text}`) && `+${text}`);
  if (!phone) throw new RowProblem(`${quoted(written)} is not a phone number. Write it with its area code.`);
  return phone;
}

function readEmail(written: string): string {
  const email = toEmail(written) ?? toEmail(written.split(/\s*(?::::|[;,\s])/)[0] as string);
  if (!email) throw new RowProblem(`${quoted(written)} is not an email address.`);
  return email;
}

export function readPerson<Field extends string>(row: Row<Field | PersonField>, country: CountryCode): WrittenPerson {
  const phones = row
    .cells('phone')
    .flatMap(({ text }) => text.split(BETWEEN_PHONES))
    .filter((each) => each.trim())
    .map((each) => readPhone(each.trim(), country));
  const email = row.get('email');
  return { name: readName(row), phones: [...new Set(phones)], email: email && readEmail(email) };
}

function joinAddress<Field extends string>(row: Row<Field | AddressField>, group: string): string[] {
  const texts = (field: AddressField): string[] =>
    row
      .cells(field)
      .filter(({ heading }) => GROUP.exec(heading)?.[0] === group)
      .map(({ text }) => text.replace(/,?\s*[\r\n]\s*/g, ', '));
  const [whole = ''] = texts('address');
  if (whole.includes(':::')) return whole.split(/\s*:::\s*/);
  const lacking = (field: AddressField): string[] =>
    texts(field).filter((text) => !(field === 'street' ? whole : whole.replace(/^[^,]*/, '')).includes(text));
  const lines = [whole, ...lacking('street')].filter(Boolean);
  const area = [...lacking('region'), ...lacking('postcode')].join(' ');
  return lines.length > 0 ? [[...lines, ...lacking('city'), area].filter(Boolean).join(', ')] : [];
}

/** Each address on one line. One for bills counts only when there is no other. */
export function readAddresses<Field extends string>(row: Row<Field | AddressField>): string[] {
  const cells = [...row.cells('address'), ...row.cells('street')];
  const groups = [...new Set(cells.map(({ heading }) => GROUP.exec(heading)?.[0] ?? ''))];
  const places = groups.filter((group) => !/^(?:billing|mailing)/.test(group));
  const addresses = (places.length > 0 ? places : groups).flatMap((group) => joinAddress(row, group));
  if (addresses.some((address) => address.length > 500)) throw new RowProblem('The address is over 500 characters.');
  return [...new Set(addresses.filter(Boolean))];
}
