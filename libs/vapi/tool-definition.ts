import { z } from 'zod';
import type { Tool } from '#libs/contracts/requests.ts';
import { memoize } from '#libs/memoize.ts';

export interface ToolParameters {
  type: 'object';
  properties: Record<string, object>;
  required?: string[];
}

/** A tool's arguments in the small part of JSON Schema that Vapi accepts. */
export const parametersOf = memoize((tool: Tool): ToolParameters => {
  const { properties = {}, required } = z.toJSONSchema(tool.args, {
    override: ({ jsonSchema }) => {
      for (const key of Object.keys(jsonSchema)) {
        if (!['type', 'description', 'enum', 'items', 'properties', 'required'].includes(key)) delete jsonSchema[key];
      }
    },
  });
  return { type: 'object', properties: properties as Record<string, object>, required };
});

/** How long Vapi must wait: a write whose outcome is unknown is asked for a second time. */
export function patienceSeconds(tool: Tool): number {
  return Math.ceil((tool.timeoutMs + (tool.writes ? SECOND_ASK_MS : 0)) / 1000) + 2;
}

export const SECOND_ASK_MS = 3000;
