import { z } from 'zod';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { asPromptText } from './prompt.ts';

export interface ToolParameters {
  type: 'object';
  properties: Record<string, object>;
  required?: string[];
}

/** A tool as one site's model is shown it. */
interface ToolDefinition {
  name: string;
  description: string;
  parameters: ToolParameters;
}

const ACCEPTED_KEYWORDS = ['type', 'description', 'enum', 'items', 'properties', 'required'];

/** A tool's own arguments, in the small part of JSON Schema that Vapi accepts. */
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

export function toolsAt(site: Site, line: Line): Tool[] {
  return TOOLS.filter((tool) => tool.line === line && (tool.offered?.(site) ?? true));
}

/** Whether Vapi may speak a result by itself. MCP has no way to ask it to. */
export function serverSpeaks({ reception }: Site, line: Line): boolean {
  return line === 'door' || (reception?.speech === 'server' && reception.tools === 'functions');
}

/** `more` and `language` have no description here, because the prompt explains them once for all tools. */
export function definitionOf(site: Site, tool: Tool): ToolDefinition {
  const { properties: own, required } = parametersOf(tool);
  const properties = { ...own };
  for (const [name, values] of Object.entries(tool.choices?.(site) ?? {})) {
    if (values.length > 0) properties[name] = { ...own[name], enum: values.map(asPromptText) };
    else delete properties[name];
  }
  if (tool.speaks && tool.line === 'reception' && serverSpeaks(site, tool.line)) properties.more = { type: 'boolean' };
  if (tool.speaks && site.languages.length > 1) properties.language = { type: 'string', enum: site.languages };
  const parameters = { type: 'object' as const, properties, required: required?.filter((name) => name in properties) };
  return { name: tool.verb, description: tool.summary, parameters };
}

/** A write whose outcome is unknown is asked for again, and this is how long that may take. */
export const SECOND_ASK_MS = 3000;

/** How long Vapi must wait for a tool, with two seconds for the network. */
export function patienceSeconds(tool: Tool): number {
  return Math.ceil((tool.timeoutMs + (tool.writes ? SECOND_ASK_MS : 0)) / 1000) + 2;
}
