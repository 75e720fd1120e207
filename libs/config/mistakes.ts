import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';

const LONGEST_TYPO = 3;

function explainUnknownKey(key: string, known: string[]): string {
  const nearest = closest(key.toLowerCase(), known) ?? '';
  const isTypo = distance(key.toLowerCase(), nearest) <= LONGEST_TYPO;
  return `"${key}" is not a key. ${isTypo ? `Did you mean "${nearest}"?` : `The keys here are ${known.join(', ')}.`}`;
}

/** For a key that is unknown or missing. Gives nothing where the schema's own message will do. */
export function explainKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return issue.keys.map((key) => explainUnknownKey(key, known)).join(' ');
  }
  return issue.input === undefined ? 'This key is required. Add it.' : undefined;
}

const KINDS_OF_VALUE: Record<string, string> = {
  string: 'some text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'fields with their values',
  record: 'fields with their values',
  date: 'a date, such as 2027-01-31',
  datetime: 'a date and time with its offset, such as 2027-01-31T09:00:00-05:00',
  email: 'an email address',
  url: 'a web address',
};

function askFor(kind: string): string {
  return KINDS_OF_VALUE[kind] ? `Give ${KINDS_OF_VALUE[kind]}.` : 'This cannot be read. Check how it is written.';
}

/** Words for someone who is filling in a form, where the schema has none of its own. */
export function explainFields(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined || issue.input === '') return 'Fill this in.';
  const unit = issue.origin === 'string' ? ' characters' : '';
  switch (issue.code) {
    case 'too_big':
      return `Give ${issue.inclusive === false ? 'less than' : 'at most'} ${issue.maximum}${unit}.`;
    case 'too_small':
      return `Give ${issue.inclusive === false ? 'more than' : 'at least'} ${issue.minimum}${unit}.`;
    case 'invalid_value':
      return `Choose one of: ${issue.values.join(', ')}.`;
    case 'invalid_type':
      return askFor(issue.expected);
    case 'invalid_format':
      return askFor(issue.format);
    case 'invalid_union':
      return issue.errors[0]?.[0]?.message ?? askFor('');
    default:
      return explainKeys(issue) ?? askFor('');
  }
}

export interface Mistake {
  /** Such as `reception.services[2].duration`. It is empty for a mistake of the whole. */
  path: string;
  message: string;
}

/** Where a key may have several forms, the mistakes inside the form that was meant say more than the list of forms. */
export function mistakesOf(issues: z.core.$ZodIssue[], above: PropertyKey[] = []): Mistake[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...issue.path];
    const forms = issue.code === 'invalid_union' ? issue.errors : [];
    const meant = forms.find((form) => form.every((inner) => inner.path.length > 0));
    return meant ? mistakesOf(meant, path) : [{ path: z.core.toDotPath(path), message: issue.message }];
  });
}

export function describeMistake({ path, message }: Mistake): string {
  return path ? `${path}: ${message}` : message;
}
