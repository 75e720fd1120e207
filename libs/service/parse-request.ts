import type { z } from 'zod';
import { describeMistake, explainFields, mistakesOf } from '#libs/config/mistakes.ts';
import { compiled } from '#libs/contracts/compiled.ts';
import { Failure } from '#libs/contracts/failure.ts';

const MOST_MISTAKES_TOLD = 5;

/** Refuses in words that an owner can read, each mistake after the name of its field. */
export function parseRequest<Request extends z.ZodType>(schema: Request, data: unknown): z.output<Request> {
  const parsed = compiled(schema).safeParse(data, { error: explainFields });
  if (parsed.success) return parsed.data;
  const mistakes = mistakesOf(parsed.error.issues).slice(0, MOST_MISTAKES_TOLD);
  throw new Failure('invalid', mistakes.map(describeMistake).join('\n'), { details: { mistakes } });
}
