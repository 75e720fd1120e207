import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { packagePath } from '#libs/files/package-files.ts';

/** The made-up businesses that the personas call. Each is a site's folder, named after a trade of `foyer init`. */
export const SAMPLE_BUSINESSES = ['lawn', 'salon', 'clinic', 'trades', 'door'] as const;
export type SampleBusiness = (typeof SAMPLE_BUSINESSES)[number];

const INTRO = `# Callers for a model to play: foyer eval --model openai:gpt-4.1
# "business" has each ring a made-up business, with your assistant's settings. No real caller hears any of this.
`;

export function folderOf(business: SampleBusiness): string {
  return packagePath('infra/personas', business);
}

/** A business's personas, as a scenario file for any site. Its prices stay in the package, where no site reads them. */
export function personasFile(business: SampleBusiness): string {
  const lists = ['calls.yaml', 'held-out.yaml'].map((name) => {
    const document = parseDocument(readFileSync(join(folderOf(business), 'scenarios', name), 'utf8'));
    const scenarios = isSeq(document.contents) ? document.contents.items : [];
    for (const scenario of scenarios) if (isMap(scenario)) (scenario as YAMLMap).set('business', business);
    return document.toString({ lineWidth: 120 });
  });
  return INTRO + lists.join('---\n');
}
