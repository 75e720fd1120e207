import { followingMerges } from '#libs/service/merges.ts';
import { moveCustomer } from './sql/merges.ts';

export const followMerge = followingMerges(({ site }, { sql }, from, into) => moveCustomer(sql, site.id, from, into));
