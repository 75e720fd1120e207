import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { type Action, actionBegun, actionRefused, actionTaken } from '#libs/contracts/console.ts';
import type { FactType } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import type { Runtime } from '#libs/service/runtime.ts';

interface Asked {
  site: string;
  actor: string;
  /** The `:id` in its path, if it has one. */
  pathId?: string;
  data: Record<string, unknown>;
}

// An id that could be a phone number is left out.
const OPAQUE_ID = /^(?![\d-]{7,}$)[\w-]{1,128}$/;

function choicesOf({ request }: Api, data: Asked['data']): Action['choices'] {
  const fields = Object.entries<z.ZodType>(request instanceof z.ZodObject ? request.shape : {});
  const choices = fields.flatMap(([name, schema]) => {
    const value = data[name] === undefined ? undefined : schema.safeParse(data[name]).data;
    return typeof value === 'boolean' || schema instanceof z.ZodEnum ? [[name, value]] : [];
  });
  return Object.fromEntries(choices);
}

/**
 * Does the work of a request, and logs it if it is a change, or a disclosure such as any file. A change is noted before
 * it is made, so that no crash can hide it. What cannot be logged is not disclosed, but a change goes ahead: the owner
 * must be able to revoke a pass while the streams are full.
 */
export async function audited<Result>(
  runtime: Runtime,
  api: Api,
  { site, actor, pathId, data }: Asked,
  work: () => Promise<Result>,
): Promise<Result> {
  const isChange = api.method !== 'GET';
  if (!isChange && !api.discloses && api.reply !== rawReply) return work();
  const id = randomUUID();

  async function log(type: FactType<string, typeof actionTaken.data>, about: unknown = pathId): Promise<boolean> {
    const target = typeof about === 'string' && OPAQUE_ID.test(about) ? about : null;
    const action = { actor, route: `${api.method} ${api.path}`, target, choices: choicesOf(api, data) };
    try {
      await publish(runtime.bus, composeFact(type, { site, id, at: runtime.now(), data: action }));
      return true;
    } catch (err) {
      runtime.log.error({ err, service: 'gateway', site, action }, 'An action could not be logged');
      return false;
    }
  }

  const isNoted = isChange && (await log(actionBegun));
  const result = await work().catch(async (error: unknown) => {
    if (isNoted && error instanceof Failure && error.code !== 'unknown') await log(actionRefused);
    throw error;
  });
  if (!(await log(actionTaken, pathId ?? (result as { id?: unknown }).id)) && !isChange)
    throw new Failure('unavailable', 'That cannot be logged just now. Try again.');
  return result;
}
