import { z } from 'zod';
import { memoize } from '#libs/cache/memoize.ts';
import type { Tool } from '#libs/contracts/requests.ts';

export interface ToolParameters {
  type: 'object';
  properties: Record<string, object>;
  required?: string[];
}

const ACCEPTED_KEYWORDS = ['type', 'description', 'enum', 'items', 'properties', 'required'];

/** A tool's arguments in the small part of JSON Schema that Vapi accepts. */
export const parametersOf = memoize((tool: Tool): ToolParameters => {
  const { properties = {}, required } = z.toJSONSchema(tool.args, {
    override: ({ jsonSchema }) => {
      for (const key of Object.keys(jsonSchema)) {
        if (!ACCEPTED_KEYWORDS.includes(key)) delete jsonSchema[key];
      }
    },
  });
  return { type: 'object', properties: properties as Record<string, object>, required };
});

/** A write whose outcome is unknown is asked for again, and this is how long that may take. */
export const SECOND_ASK_MS = 3000;

/** How long Vapi must wait for a tool, with two seconds for the network. */
export function patienceSeconds(tool: Tool): number {
  return Math.ceil((tool.timeoutMs + (tool.writes ? SECOND_ASK_MS : 0)) / 1000) + 2;
}
