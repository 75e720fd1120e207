import { z } from 'zod';
import { factSubject } from '#libs/contracts/facts.ts';
import { GATEWAY_ROUTES } from '#libs/contracts/gateway.ts';
import { APIS, CONSUMERS, FACTS, HOOKS, TOOLS } from '#libs/contracts/registry.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { parametersOf } from '#libs/vapi/tool-definition.ts';
import { siteSchemaJson } from '../site-files/schema.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const code = (text: string): string => `\`${text}\``;

function table(columns: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(columns), `|${'---|'.repeat(columns.length)}`, ...rows.map(line)].join('\n');
}

function page(title: string, ...parts: string[]): string {
  return `<!-- Generated from the declarations by "npm run reference". -->\n${[`# ${title}`, ...parts].join('\n\n')}\n`;
}

// Every tool's result has these, so the page names them once.
const COMMON_FIELDS = ['status', 'instruction', 'error', 'say', 'end_call'];

function toolRow(tool: Tool): string[] {
  const { properties, required = [] } = parametersOf(tool);
  const args = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
  const fields = z.toJSONSchema(tool.reply).properties as Record<string, Schema>;
  const statuses = (fields.status?.enum ?? []).map(String);
  const data = Object.keys(fields).filter((name) => !COMMON_FIELDS.includes(name));
  return [code(tool.verb), tool.summary, ...[args, statuses, data].map((names) => names.map(code).join(', '))];
}

export function toolsPage(): string {
  const rows = (line: string): string[][] => TOOLS.filter((tool) => tool.line === line).map(toolRow);
  const columns = ['Tool', 'What the model reads', 'Arguments', 'Statuses', 'Data'];
  return page(
    'Tools',
    'Each result is one line of JSON with a `status` and an `instruction` for the model. Any tool can also answer `invalid` (ask again) or `unavailable` (apologise), with `"error": true`. A write that could not be confirmed either way adds `"outcome": "unknown"`.',
    '## Receptionist',
    table(columns, rows('reception')),
    '## Door',
    table(columns, rows('door')),
  );
}

/** A list with one item for each resource. Each route is a method and a path. */
function routeList(routes: string[]): string {
  const pathOf = (route: string): string => route.slice(route.indexOf(' ') + 1);
  const byResource = new Map<string, string[]>();
  for (const route of routes.toSorted((a, b) => pathOf(a).localeCompare(pathOf(b), 'en'))) {
    const resource = pathOf(route).split(/[/.]/)[0] as string;
    byResource.set(resource, [...(byResource.get(resource) ?? []), code(route)]);
  }
  return [...byResource.values()].map((each) => `- ${each.join(', ')}`).join('\n');
}

const OF_A_SITE = 'sites/:site/';

export function routesPage(): string {
  const own = Object.keys(GATEWAY_ROUTES);
  const ofSite = [
    ...APIS.map(({ method, path }) => `${method} ${path}`),
    ...own.filter((route) => route.includes(OF_A_SITE)).map((route) => route.replace(OF_A_SITE, '')),
  ];
  return page(
    'HTTP routes',
    "`GET /api/openapi.json` describes each route of the [owner API](../api.md), with its fields. Vapi's routes have [their own page](../vapi.md).",
    "## A site's routes, under `/api/sites/<site>/`",
    routeList(ofSite),
    '## Other routes, under `/api/`',
    routeList(own.filter((route) => !route.includes(OF_A_SITE))),
    '## Public routes, each verified by its service',
    table(
      ['Route', 'What it does'],
      HOOKS.map(({ method, path, summary }) => [code(`${method} ${path}`), summary]),
    ),
  );
}

export function subjectsPage(): string {
  const readersOf = (name: string): string[] =>
    CONSUMERS.filter(({ types }) => types.some((type) => type.name === name)).map((each) => each.name);
  return page(
    'Subjects',
    'A request goes to `rpc.<service>.<verb>`. [`libs/contracts`](../../libs/contracts) declares each request and fact, with its meaning and its fields. These are the facts, and the durable consumers that handle them.',
    table(
      ['Subject', 'Consumers'],
      FACTS.map((fact) => [code(factSubject(fact, '<site>', '<id>')), readersOf(fact.name).join(', ')]),
    ),
  );
}

/** How a key names what is inside a list, or inside a mapping whose keys the user chooses. */
function suffixOf({ items, additionalProperties }: Schema): string {
  if (items) return '[]';
  return typeof additionalProperties === 'object' ? '.<name>' : '';
}

function keyRows(schema: Schema, path: string): string[][] {
  const nested = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])].filter(
    (each) => typeof each === 'object',
  ) as Schema[];
  const own = Object.entries((schema.properties ?? {}) as Record<string, Schema>).flatMap(([key, child]) => {
    const name = path ? `${path}.${key}` : key;
    const fallback = JSON.stringify(child.default) ?? '';
    const row = [code(name), ['', '{}', '[]'].includes(fallback) ? '' : code(fallback), child.description ?? ''];
    return [...(child.description ? [row] : []), ...keyRows(child, name)];
  });
  return [...own, ...nested.flatMap((each) => keyRows(each, path + suffixOf(schema)))];
}

/** Keys that several sections declare alike, such as those of a line, share one row. */
function mergeAlike(rows: string[][]): string[][] {
  const merged = new Map<string, string[]>();
  for (const [key = '', ...rest] of rows) {
    const alike = JSON.stringify([key.split('.').at(-1), rest]);
    const earlier = merged.get(alike)?.[0];
    merged.set(alike, [earlier ? `${earlier}, ${key}` : key, ...rest]);
  }
  return [...merged.values()];
}

export function siteKeysPage(): string {
  return page(
    'Keys of `site.yaml`',
    '[Sites](../sites.md) explains the folder, secrets, defaults and reloading.',
    table(['Key', 'Default', 'Meaning'], mergeAlike(keyRows(JSON.parse(siteSchemaJson()), ''))),
  );
}
