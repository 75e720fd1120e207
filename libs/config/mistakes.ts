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

/** Words for someone who is filling in a form, where the schema has none of its own. */
export function explainFields(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined || issue.input === '') return 'Fill this in.';
  const unit = issue.origin === 'string' ? ' characters' : '';
  if (issue.code === 'too_big') return `Give at most ${issue.maximum}${unit}.`;
  if (issue.code === 'too_small') return `Give at least ${issue.minimum}${unit}.`;
  if (issue.code === 'invalid_value') return `Choose one of: ${issue.values.join(', ')}.`;
  if (issue.code === 'invalid_type') return `This must be of the type ${issue.expected}.`;
  return explainKeys(issue);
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
