import { z } from 'zod';

/** Under `reception`. */
export const knowledgeKeys = {
  knowledge: z.array(z.string()).default([]),
};
