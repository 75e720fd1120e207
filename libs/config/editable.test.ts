import { expect, test } from 'vitest';
import { z } from 'zod';
import { schemaOf } from './base.ts';
import { EDITABLE } from './editable.ts';
import { httpUrl } from './fields.ts';
import { Secret } from './secret.ts';

/** The keys anywhere inside a schema that take a secret or an address. */
function riskyKeys(schema, key = '') {
  if (!(schema instanceof z.ZodType) || schema instanceof z.ZodTransform) return [];
  const isUrl = schema.def.format === httpUrl.def.format;
  const isSecret = schema.safeParse('${NAME}').data instanceof Secret;
  if (isUrl || isSecret) return [key];
  const { shape = {}, options = [], innerType, element, valueType, in: input, out } = schema.def;
  return [
    ...Object.entries(shape).flatMap(([name, inner]) => riskyKeys(inner, name)),
    ...[...options, innerType, element, valueType, input, out].flatMap((inner) => riskyKeys(inner, key)),
  ];
}

test('nothing that an owner may edit holds a secret or an address', () => {
  for (const [key, { except = [] }] of Object.entries(EDITABLE)) {
    expect(schemaOf(key), key).toBeDefined();
    expect(riskyKeys(schemaOf(key), key).filter((name) => !except.includes(name))).toEqual([]);
  }
  expect(riskyKeys(schemaOf('reception.service_area'))).toEqual(['routes_api_key', 'routes_api_url']);
});
