import { squeezed } from './tidy.ts';

const patterns = new Map<string, RegExp>();

/** Tidied words, from which each reader takes its own. Whatever nobody takes is refused. */
export class Words {
  left: string;

  constructor(text: string) {
    this.left = text;
  }

  /** Takes out the first phrase that matches, and gives it with its groups. `replace` may leave plainer words there. */
  take(source: string, replace: (groups: string[]) => string = () => ''): string[] | undefined {
    const pattern = patterns.get(source) ?? new RegExp(`(?<=^| )(?:${source})(?= |$)`);
    patterns.set(source, pattern);
    const match = pattern.exec(this.left);
    if (match) this.left = squeezed(this.left.replace(pattern, () => replace(match.slice(1))));
    return match ?? undefined;
  }
}
