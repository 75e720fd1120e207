import { SortedTable } from '#libs/files/sorted-table.ts';
import { isCommon } from './words.ts';

const RELATED = new SortedTable('services/knowledge/data/related.tsv');

/** What WordNet says of a stem: its kin, and whether it names a thing. A word that it lacks is taken for a name. */
export function lookUp(stem: string): { related: string[]; noun: boolean } {
  const [part = 'n', related = ''] = RELATED.find(stem)[0] ?? [];
  return { related: related.split(' ').filter((each) => each && !isCommon(each)), noun: part === 'n' };
}
