import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { LINES } from '#libs/contracts/fields.ts';

/** The content of a `site.yaml`. `files` are written beside it. */
export type SiteContent = { files?: Record<string, string> } & Record<string, unknown>;

/** Replaces some keys. Those under `reception` and `door` are replaced one by one. */
export function overlay(base: SiteContent, changes: SiteContent): SiteContent {
  const merged = { ...base, ...changes };
  for (const line of LINES) {
    if (merged[line] !== undefined) merged[line] = { ...(base[line] as object), ...(changes[line] as object) };
  }
  return merged;
}

export function writeSite(dir: string, { files, ...content }: SiteContent): void {
  for (const [name, text] of Object.entries({ ...files, 'site.yaml': stringify(content) })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
}
