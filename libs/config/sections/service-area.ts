import { z } from 'zod';

/** Under `reception`. */
export const serviceAreaKeys = {
  service_area: z.strictObject({ zip: z.string(), miles: z.number().positive() }).optional(),
};
