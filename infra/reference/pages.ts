import { z } from 'zod';
import { factSubject } from '#libs/contracts/facts.ts';
import { APIS, CONSUMERS, FACTS, HOOKS, REQUESTS, TOOLS } from '#libs/contracts/registry.ts';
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

function routeTable(routes: { method: string; path: string; summary: string }[]): string {
  const rows = routes.map(({ method, path, summary }) => [code(`${method} ${path}`), summary]);
  return table(['Route', 'What it does'], rows);
}

export function routesPage(): string {
  return page(
    'HTTP routes',
    "Vapi's routes are in [vapi.md](../vapi.md). [api.md](../api.md) covers tokens, paging, errors and the OpenAPI document, which has every field.",
    '## Owner API, under `/api/sites/<site>/`',
    routeTable(APIS.toSorted((a, b) => a.path.localeCompare(b.path, 'en'))),
    '## Public routes, each verified by its service',
    routeTable(HOOKS),
  );
}

export function subjectsPage(): string {
  const requests = REQUESTS.filter(({ callers }) => callers.some((caller) => caller !== 'gateway'));
  const readersOf = (name: string): string[] =>
    CONSUMERS.filter(({ types }) => types.some((type) => type.name === name)).map((each) => each.name);
  return page(
    'Subjects',
    '## Facts',
    table(
      ['Subject', 'Meaning', 'Durable consumers'],
      FACTS.map((fact) => [code(factSubject(fact, '<site>', '<id>')), fact.summary, readersOf(fact.name).join(', ')]),
    ),
    '## Requests between services',
    'The gateway also sends each tool and HTTP route as `rpc.<service>.<verb>`.',
    table(
      ['Subject', 'What it does', 'Sent by'],
      requests.map(({ subject, summary, callers }) => [code(subject), summary, callers.join(', ')]),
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

export function siteKeysPage(): string {
  return page(
    'Keys of `site.yaml`',
    '[sites.md](../sites.md) explains the folder, secrets, defaults and reloading.',
    table(['Key', 'Default', 'Meaning'], keyRows(JSON.parse(siteSchemaJson()), '')),
  );
}
