import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { packagePath } from '#libs/files/package-files.ts';

// Vapi's schema and the speech corpora belong to others, and are not part of this repository.
const DIR = process.env.FOYER_TEST_DATA ?? packagePath('../shared/data');

/** Tests that read outside data skip without it. */
export const hasOutsideData = existsSync(DIR);

export function readOutsideData(path: string): string {
  return readFileSync(join(DIR, path), 'utf8');
}

let ajv: Ajv | undefined;

/** Vapi's document has slips that no validator loads, and lists the choices for an array's items on the array. */
function repair(_key: string, node: unknown): unknown {
  if (typeof node !== 'object' || node === null || Array.isArray(node)) return node;
  const { oneOf, ...schema } = node as Record<string, unknown>;
  if (typeof schema.required === 'boolean') delete schema.required;
  if (schema.nullable === true && !schema.type) delete schema.nullable;
  if (Array.isArray(schema.enum) && (schema.type === 'array' || schema.enum.length === 0)) delete schema.enum;
  if (typeof schema.pattern === 'string') schema.pattern = schema.pattern.replace(/^\/(.*)\/$/, '$1');
  // Enumerations are typed as objects in places, and some choices overlap.
  if (schema.type === 'object' && Array.isArray(schema.enum)) delete schema.type;
  if (Array.isArray(oneOf))
    Object.assign(schema, schema.type === 'array' ? { items: { anyOf: oneOf } } : { anyOf: oneOf });
  // A hook's filter has a property of that name.
  else if (oneOf) schema.oneOf = oneOf;
  // Vapi refuses keys that it does not know.
  if (schema.type === 'object' && typeof schema.properties === 'object') schema.additionalProperties ??= false;
  return schema;
}

/** What is wrong with a body, by the named schema of Vapi's OpenAPI document. Empty if it is valid. */
export function vapiSchemaErrors(name: string, body: unknown): string[] {
  if (!ajv) {
    const { components } = JSON.parse(readOutsideData('vapi/openapi.json'), repair);
    ajv = new Ajv({
      strict: false,
      validateSchema: false,
      inlineRefs: false,
      unicodeRegExp: false,
      logger: false,
      code: { optimize: false },
    });
    addFormats.default(ajv);
    ajv.addSchema({ components }, 'vapi');
  }
  ajv.validate(`vapi#/components/schemas/${name}`, JSON.parse(JSON.stringify(body)));
  const errors = (ajv.errors ?? []).map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  // Every choice that does not fit gives errors; the longest paths come from the one that was meant.
  return [...new Set(errors)].sort((a, b) => b.indexOf(' ') - a.indexOf(' ')).slice(0, 10);
}
