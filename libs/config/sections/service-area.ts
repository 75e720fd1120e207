import { z } from 'zod';
import { httpUrl, written } from '../fields.ts';
import { secret } from '../secret.ts';

/** A ZIP code, or in another country a postcode, its district or its first characters. */
export const postcode = written(
  (text) => (/^[a-z\d][a-z\d -]{0,9}$/i.test(text) ? text.toUpperCase().replace(/(?<=^\d{5})-\d{4}$/, '') : undefined),
  'Write one ZIP code or postcode district, such as "33701" or LS1.',
);

const serviceArea = z
  .strictObject({
    zip: postcode.optional().describe('The centre of the area.'),
    miles: z.number().positive().optional().describe('How far from `zip` you go.'),
    zips: z
      .array(postcode)
      .default([])
      .describe(
        'ZIP codes that you serve, in place of a radius or as well. Outside the US: postcode districts or prefixes.',
      ),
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
