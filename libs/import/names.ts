import { fold, isTitle, properName } from '#libs/speech/name.ts';
import type { Field } from './fields.ts';
import { type Row, RowProblem } from './row.ts';

export const WHOSE = '(?:customer|client|contact|visitor|guest|invitee|patient|attendee)';

const LONGEST_NAME = 200;

export const NAME_FIELDS = {
  name: { label: 'Name', headings: ['name', 'fullname', 'displayname', new RegExp(`^${WHOSE}(?:full)?(?:name)?$`)] },
  first_name: { label: 'First name', headings: [new RegExp(`^${WHOSE}?(?:first|given|fore|f)(?:name)?$`)] },
  last_name: { label: 'Last name', headings: [new RegExp(`^${WHOSE}?(?:last|family|sur|l)(?:name)?$`)] },
  suffix: { label: 'Suffix, such as Jr.', headings: [/^(?:name)?suffix$/] },
} satisfies Record<string, Field>;

export const TITLE_FIELD: Field = {
  label: 'Title, such as Mrs',
  headings: ['title', 'salutation', /^(?:name)?prefix$/],
};

/** In proper case. A whole name is preferred, unless it lacks the first or the last name that stands beside it. */
export function readName<Name extends string>(row: Row<Name>): string | undefined {
  // Only a file of customers has titles: elsewhere, "Title" is the job's.
  const fields = ['name', 'first_name', 'last_name', 'suffix', 'title'] as Name[];
  const [whole, first, last, suffix, title] = fields.map((field) => row.peek(field)[0]?.text);
  const lacks = (name: string, part = ''): boolean => !fold(name).includes(fold(part).replace(/\.$/, ''));
  // Beside a column of surnames, "Name" may hold first names.
  const parts =
    whole && !(last && (lacks(whole, last) || lacks(whole, first))) ? [whole] : [first ?? whole ?? '', last ?? ''];
  if (!parts.some(Boolean)) return undefined;
  const words = parts.join(' ').split(/[\s,]+/);
  // "Title" may as well hold a job's.
  if (title && isTitle(title) && !isTitle(words[0] ?? '')) parts.unshift(title);
  if (suffix && lacks(words.at(-1) ?? '', suffix)) parts.push(suffix);
  const name = properName(...parts);
  if (name.length > LONGEST_NAME) throw new RowProblem(`The name is over ${LONGEST_NAME} characters.`);
  for (const field of fields) row.takeWithin(field, parts.join(' '));
  return name;
}
