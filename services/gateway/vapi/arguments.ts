import type { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import { compiled } from '#libs/contracts/compiled.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { flag } from '#libs/contracts/fields.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { type Language, PHRASES } from '#libs/language/languages.ts';

const EMPTY_OR_TEMPLATE = /^\s*(\{\{[\w. ]*\}\}\s*)?$/;
const MOST_PROBLEMS_TOLD = 5;

/** Models send null, an empty string or an unfilled template for an argument that they do not have. */
function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'string' && EMPTY_OR_TEMPLATE.test(value));
}

function asObject(sent: unknown): object {
  try {
    const args: unknown = typeof sent === 'string' ? JSON.parse(sent || '{}') : sent;
    if (typeof args === 'object' && !Array.isArray(args)) return args ?? {};
  } catch {
    // Broken JSON gets the same advice.
  }
  throw new Failure('invalid', 'Send the arguments again, as a JSON object.');
}

function describe({ code, path }: z.core.$ZodIssue, given: object): string {
  const name = String(path[0]);
  if (code === 'too_big') return `${name} is too long`;
  return name in given ? `${name} is not valid` : `${name} is missing`;
}

/** What the model sent: the tool's own arguments, and the two that the gateway adds to a tool that speaks. */
export interface Arguments {
  args: Record<string, unknown>;
  more: boolean;
  language: Language | undefined;
}

/** Models also write a language as "es-MX" or "Spanish". */
function languageNamed({ languages }: Site, written: unknown): Language | undefined {
  const [name] = typeof written === 'string' ? written.trim().toLowerCase().split(/[-_]/) : [];
  return languages.find((code) => name === code || name === PHRASES[code].name.toLowerCase());
}

/** Checks what the model sent. A refusal's message tells the model what to do. */
export function readArguments(site: Site, tool: Tool, sent: unknown): Arguments {
  const filled = Object.entries(asObject(sent)).filter(([, value]) => !isBlank(value));
  const { more, language, ...given } = Object.fromEntries(filled);
  const { data, error } = compiled(tool.args).safeParse(given);
  if (data) {
    return { args: data, more: !!more && !!flag.safeParse(more).data, language: languageNamed(site, language) };
  }
  const problems = error.issues.slice(0, MOST_PROBLEMS_TOLD).map((issue) => describe(issue, given));
  throw new Failure(
    'invalid',
    `Nothing was done: ${problems.join(', ')}. Ask the caller if you need to, and try again.`,
  );
}
