import type { Field } from './fields.ts';
import { type Cell, quoted, type Row } from './row.ts';

// What stands before an address column's own name, and says which address it is part of.
const GROUP =
  /^(?:service|property|site|job|client|customer|home|business|work|other|billing|mailing|shipping)?(?:address\d+(?=[a-z]))?/;
const part = (names: string): RegExp => new RegExp(`${GROUP.source}(?:${names})$`);

const LONGEST_ADDRESS = 500;

export const ADDRESS_FIELDS = {
  // One cell may hold all of a landlord's.
  address: {
    label: 'Whole address',
    headings: ['address', part('(?:full)?addr(?:ess(?:es)?)?|formatted|location')],
    longest: 500_000,
  },
  street: {
    label: 'Street',
    headings: [
      part('street(?:address|line)?1?|address(?:line)?1'),
      part('street(?:address|line)?[23]|address(?:line)?[23]|extendedaddress|unit|apt|suite'),
    ],
  },
  city: { label: 'Town or city', headings: [part('city|town')] },
  region: {
    label: 'State or region',
    headings: [part('state|st|province|region|stateprovince|provincestate|stateregion')],
  },
  postcode: { label: 'ZIP or postcode', headings: [part('zip(?:code)?|post(?:al)?code|zippostalcode')] },
} satisfies Record<string, Field>;

type AddressField = keyof typeof ADDRESS_FIELDS;

const oneLine = (text: string): string => text.replace(/,? ?[\r\n]\s*/g, ', ');
const groupOf = ({ key }: Cell): string => GROUP.exec(key)?.[0] ?? '';

function joinAddress(texts: (field: AddressField) => string[], country: string): string[] {
  const [whole = '', ...others] = texts('address');
  if (whole.includes(':::')) return [...whole.split(/ ?::: ?/), ...others];
  const lacking = (field: AddressField): string[] =>
    texts(field).filter((text) => !(field === 'street' ? whole : whole.replace(/^[^,]*/, '')).includes(text));
  // A spreadsheet drops the zero that begins a ZIP code.
  const postcodes = lacking('postcode').map((code) =>
    country === 'US' && /^\d{3,4}$/.test(code) ? code.padStart(5, '0') : code,
  );
  const area = [...lacking('region'), ...postcodes].join(' ');
  return [[whole, ...lacking('street'), ...lacking('city'), area].filter(Boolean).join(', '), ...others];
}

/** Each address on one line. One for bills counts only when there is no other, and a town alone is none. */
export function readAddresses<Name extends string>(row: Row<Name | AddressField>, country: string): string[] {
  const groups = [...new Set([...row.peek('address'), ...row.peek('street')].map(groupOf))];
  const places = groups.filter((group) => !/^(?:billing|mailing)/.test(group));
  const addresses = (places.length > 0 ? places : groups).flatMap((group) => {
    const inGroup = (cell: Cell): boolean => groupOf(cell) === group;
    return joinAddress((field) => row.takeAll(field, inGroup).map(({ text }) => oneLine(text)), country);
  });
  return [...new Set(addresses)].filter((address) => {
    const fault =
      (address.length > LONGEST_ADDRESS && `is over ${LONGEST_ADDRESS} characters`) ||
      (/^https?:|^[\d\s()+-]+$/i.test(address) && 'is not an address');
    if (fault) row.note(`${quoted(address)} ${fault}, and is left out.`);
    return address && !fault;
  });
}
