import { z } from 'zod';
import type { ServiceName } from '#libs/contracts/service-names.ts';

export const ENV_REFERENCE = /\$\{(\w+)\}/g;

/** A value that stays out of logs and replies unless someone asks for it by name. */
export class Secret {
  readonly readers: ServiceName[];
  readonly #value: string;

  constructor(value: string, readers: ServiceName[]) {
    this.#value = value;
    this.readers = readers;
  }

  reveal(): string {
    const unset = this.#value.match(ENV_REFERENCE);
    if (unset) throw new Error(`${unset[0]} is not set in this process.`);
    return this.#value;
  }

  toJSON(): string {
    return '[secret]';
  }
}

/** A secret in a site file. Only a process that runs one of its readers must be able to resolve it. */
export function secret(...readers: ServiceName[]): z.ZodType<Secret, string> {
  return z
    .string()
    .min(1)
    .transform((value) => new Secret(value, readers));
}
