import { z } from 'zod';
import { httpUrl, written } from '../fields.ts';
import { secret } from '../secret.ts';

// YAML reads an unquoted 02134 as a number, and drops the zero.
export const postcode = written((text) => {
  if (/^\d{3,5}(-\d{4})?$/.test(text)) return text.replace(/-.*/, '').padStart(5, '0');
  return /^[a-z\d][a-z\d -]{1,9}$/i.test(text) ? text.toUpperCase() : undefined;
}, 'Write one ZIP code, such as "33701".');

const serviceArea = z
  .strictObject({
    zip: postcode.optional().describe('The centre of the area.'),
    miles: z.number().positive().optional().describe('How far from `zip` you go.'),
    zips: z.array(postcode).default([]).describe('ZIP codes that you serve, in place of a radius or as well.'),
    routes_api_key: secret('calendar')
      .optional()
      .describe("A key for Google's Routes API. With one, `miles` are driving miles."),
    routes_api_url: httpUrl.default('https://routes.googleapis.com').describe('Where the Routes API is.'),
  })
  .refine(({ zip, miles }) => !zip === !miles, 'Give `zip` and `miles` together, such as { zip: "33701", miles: 35 }.')
  .refine(({ zip, miles, zips }) => zip || miles || zips.length > 0, 'Give `zip` and `miles`, or a list of `zips`.');

export type ServiceArea = z.output<typeof serviceArea>;

/** Under `reception`. */
export const serviceAreaKeys = {
  service_area: serviceArea.optional().describe('Where you work. Left out, every address is taken.'),
};
