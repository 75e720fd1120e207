import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { type Action, actionTaken } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import type { Runtime } from '#libs/service/runtime.ts';

/** A request that a service has carried out. */
export interface Served {
  site: string;
  actor: string;
  /** The `:id` in its path, if it has one. */
  pathId?: string;
  data: Record<string, unknown>;
  result: unknown;
}

// An id that could be a phone number is left out.
const OPAQUE_ID = /^(?![\d-]{7,}$)[\w-]{1,128}$/;

function choicesOf({ request }: Api, data: Served['data']): Action['choices'] {
  const fields = Object.entries<z.ZodType>(request instanceof z.ZodObject ? request.shape : {});
  const choices = fields.flatMap(([name, schema]) => {
    const value = data[name] === undefined ? undefined : schema.safeParse(data[name]).data;
    return typeof value === 'boolean' || schema instanceof z.ZodEnum ? [[name, value]] : [];
  });
  return Object.fromEntries(choices);
}

/** Logs a change, or a disclosure such as any file. What cannot be logged is not disclosed; a change has been made, so it stands. */
export async function audit(runtime: Runtime, api: Api, { site, actor, pathId, data, result }: Served): Promise<void> {
  if (api.method === 'GET' && !api.discloses && api.reply !== rawReply) return;
  const id = pathId ?? (result as { id?: unknown }).id;
  const target = typeof id === 'string' && OPAQUE_ID.test(id) ? id : null;
  const action = { actor, route: `${api.method} ${api.path}`, target, choices: choicesOf(api, data) };
  try {
    await publish(runtime.bus, composeFact(actionTaken, { site, id: randomUUID(), at: runtime.now(), data: action }));
  } catch (err) {
    runtime.log.error({ err, service: 'gateway', site, action }, 'An action could not be logged');
    if (api.method === 'GET') throw new Failure('unavailable', 'That cannot be logged just now. Try again.');
  }
}
