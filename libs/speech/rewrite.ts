export type Rewrite = [pattern: RegExp, replacement: string];

/** Applies each rule in turn. */
export function rewrite(text: string, rules: Rewrite[]): string {
  return rules.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}
