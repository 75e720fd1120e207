import { fold } from '#libs/speech/name.ts';

/** Something that a column can be read as. */
export interface Field {
  /** What the owner sees. */
  label: string;
  /** The headings for which it is suggested, best first, as `squash` gives them. */
  headings: readonly (string | RegExp)[];
  /** It decides something. So it takes one column, and a cell that cannot be read costs the row. */
  decides?: boolean;
  /** The most characters in a cell. */
  longest?: number;
}

/** The columns of one kind of file: customers, appointments or visitors. */
export interface FileKind<Name extends string> {
  /** A heading that fits several is suggested for the first. */
  fields: Record<Name, Field>;
  /** There must be a column for one of these. */
  required: NoInfer<Name>[];
  /** Whether to ask about a column that fits no field. Its heading is in lower case, with a space between words. */
  mayDecide(heading: string, values: string[]): boolean;
}

/** Only letters and digits, in lower case: "E-mail 1 - Value" is `email1value`, and "Job #" is `jobno`. */
export function squash(heading: string): string {
  return fold(heading)
    .replace(/(?<=\p{L} ?)#/gu, 'no')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function spaced(heading: string): string {
  return fold(heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
