import { z } from 'zod';
import { factSubject } from '#libs/contracts/facts.ts';
import { APIS, CONSUMERS, FACTS, HOOKS, REQUESTS, TOOLS } from '#libs/contracts/registry.ts';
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

export function toolsPage(): string {
  const rows = (line: string): string[][] =>
    TOOLS.filter((tool) => tool.line === line).map((tool) => {
      const { properties, required = [] } = parametersOf(tool);
      const {
        status,
        instruction: _,
        error: __,
        dictate: ___,
        ...data
      } = z.toJSONSchema(tool.reply).properties as Record<string, Schema>;
      const args = Object.keys(properties).map((name) => code(required.includes(name) ? name : `${name}?`));
      const statuses = (status?.enum ?? []).map((name) => code(String(name)));
      return [
        code(tool.verb),
        tool.summary,
        args.join(', '),
        statuses.join(', '),
        Object.keys(data).map(code).join(', '),
      ];
    });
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

export function routesPage(): string {
  return page(
    'HTTP routes',
    "Vapi's routes are in [vapi.md](../vapi.md). [api.md](../api.md) covers tokens, paging, errors and the OpenAPI document, which has every field.",
    '## Owner API, under `/api/sites/<site>/`',
    table(
      ['Route', 'What it does'],
      APIS.map(({ method, path, summary }) => [code(`${method} ${path}`), summary]).sort(([a = ''], [b = '']) =>
        byPath(a, b),
      ),
    ),
    '## Public routes, each verified by its service',
    table(
      ['Route', 'What it does'],
      HOOKS.map(({ method, path, summary }) => [code(`${method} ${path}`), summary]),
    ),
  );
}

function byPath(a: string, b: string): number {
  return a.replace(/^\S+/, '').localeCompare(b.replace(/^\S+/, ''), 'en');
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

function keyRows(schema: Schema, path: string): string[][] {
  const nested = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])].filter(
    (each) => typeof each === 'object',
  ) as Schema[];
  const suffix = schema.items ? '[]' : typeof schema.additionalProperties === 'object' ? '.<name>' : '';
  const own = Object.entries((schema.properties ?? {}) as Record<string, Schema>).flatMap(([key, child]) => {
    const name = path ? `${path}.${key}` : key;
    const fallback = JSON.stringify(child.default) ?? '';
    const row = [code(name), /^(\{\}|\[\])?$/.test(fallback) ? '' : code(fallback), child.description ?? ''];
    return [...(child.description ? [row] : []), ...keyRows(child, name)];
  });
  return [...own, ...nested.flatMap((each) => keyRows(each, path + suffix))];
}

export function siteKeysPage(): string {
  return page(
    'Keys of `site.yaml`',
    '[sites.md](../sites.md) explains the folder, secrets, defaults and reloading.',
    table(['Key', 'Default', 'Meaning'], keyRows(JSON.parse(siteSchemaJson()), '')),
  );
}
