import { expect, test } from 'vitest';
import { namesAbsence } from './absence.ts';

test.each(
  `PTO | OOO | O.O.O. | Bob - PTO | PTO (Maria) | Closed | CLOSED!! | Office closed for stocktaking | Christmas: closed
  | Vacation 🌴 | Ann on vacation until the 20th | Vacation in Mexico | Bank holiday | Annual leave | Day off | Mike off
  | Off | Out | Out of office | Out-of-office | Out of town | Out sick | Away | Not in | Not working today | Vacaciones`.split(
    /\s+\| /,
  ),
)('a Free all-day event called %j closes the day', (title) => expect(namesAbsence(title)).toBe(true));

test.each(
  `Order holiday cards | Holiday party | Holiday lights install | Book vacation | Plan vacation | Vacation rental turnover
  | PTO meeting | Submit PTO | Reminder: request time off | Gifts for the holidays | Drop off | Kick-off | Bins out
  | Closed deal follow-up | Leave keys with Sam | Mum's birthday | Payday | 20% off promo`.split(/\s+\| /),
)('one called %j leaves it open', (title) => expect(namesAbsence(title)).toBe(false));
