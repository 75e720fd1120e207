import { expect, test } from 'vitest';
import { hasOutsideData, vapiSchemaErrors } from './outside-data.ts';

/** Gathers what a file's tests send to Vapi, for one test of its own that is seen to skip without Vapi's schema. */
export class VapiBodies {
  readonly #noted: [schema: string, body: unknown][] = [];

  note(schema: string, body: unknown): void {
    this.#noted.push([schema, JSON.parse(JSON.stringify(body))]);
  }

  /** Call it at the end of the file. */
  testAgainstSchema(): void {
    test.skipIf(!hasOutsideData)("what the tests above sent fits Vapi's schema", () => {
      expect(this.#noted).not.toEqual([]);
      const errors = this.#noted.flatMap(([schema, body]) =>
        vapiSchemaErrors(schema, body).map((each) => schema + each),
      );
      expect(errors).toEqual([]);
    });
  }
}
