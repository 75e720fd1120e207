import type { z } from 'zod';
import { Failure } from '#libs/contracts/failure.ts';
import type { Tool } from '#libs/contracts/requests.ts';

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

/** Checks what the model sent. A refusal's message tells the model what to do. */
export function readArguments(tool: Tool, sent: unknown): Record<string, unknown> {
  const given = Object.fromEntries(Object.entries(asObject(sent)).filter(([, value]) => !isBlank(value)));
  const { data, error } = tool.args.safeParse(given);
  if (data) return data;
  const problems = error.issues.slice(0, MOST_PROBLEMS_TOLD).map((issue) => describe(issue, given));
  throw new Failure(
    'invalid',
    `Nothing was done: ${problems.join(', ')}. Ask the caller if you need to, and try again.`,
  );
}
