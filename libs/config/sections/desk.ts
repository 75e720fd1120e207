import { z } from 'zod';

/** How the receptionist greets, and whom it hands callers to, under `reception`. */
export const deskKeys = {
  assistant_name: z.string().min(1).default('Sophie'),
};
