import { z } from 'zod';
import { siteFile } from '#libs/config/site.ts';

/** The JSON Schema of `site.yaml`, for editors. Nothing is required in it, as `defaults.yaml` may give any key. */
export function siteSchemaJson(): string {
  const schema = z.toJSONSchema(siteFile, {
    io: 'input',
    target: 'draft-7',
    unrepresentable: 'any',
    override: ({ jsonSchema, path }) => {
      if (path.length <= 2) delete jsonSchema.required;
    },
  });
  return `${JSON.stringify({ title: 'Foyer site', ...schema }, null, 2)}\n`;
}
