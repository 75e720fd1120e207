import { NUMBER } from './words.ts';

const STREET = '(?:street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|way|highway|parkway|square|plaza|court)';
const PERIOD = '(?:day|week|month|year)';

const FORMS = Object.entries({
  address: `\\d+ (?:\\w+ ){1,3}${STREET}`,
  founded: '(?:in|since) (?:19|20)\\d\\d',
  age: `(?:must be|aged?|under|over|from|at|at least) ${NUMBER} (?:years|months|weeks)|(?:must be|under|ages?|aged) \\d\\d?`,
  duration: `${NUMBER}[ -](?:business |working )?(?:minute|hour|day|week|month)s?(?<!\\d an hour)`,
  frequency: `(?:once|twice|\\w+ times) (?:a|per|each) ${PERIOD}|every (?:\\w+ (?:to \\w+ )?)?${PERIOD}s?`,
  oclock: '\\d\\d?(?::\\d\\d)? ?[ap]\\.?m',
  'phone number': '(?:\\d{3}[-.) ]+)?\\d{3}[-. ]\\d{4}',
}).map(([word, form]) => ({ word, form: new RegExp(`\\b(?:${form})\\b`, 'gi') }));

/** An answer seldom names its kind: "88 Mill Street" does not say "address", nor "two days" how long. */
export function impliedWords(text: string): string {
  return FORMS.flatMap(({ word, form }) => text.match(form)?.map(() => word) ?? []).join(' ');
}
