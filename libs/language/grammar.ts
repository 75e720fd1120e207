/** What is to be said of a date. Weekdays count from Monday and months from January, both from 0. */
export interface DateParts {
  weekday: number;
  date: number;
  month?: number;
  year?: number;
  /** The site's country puts the day before the month. */
  dayFirst: boolean;
}

/** "A, b or c", with the language's word for the last joint. */
export function listed(items: string[], joint: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joint} ${items.at(-1)}`;
}

export function capital(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** An appointment, with each part already in words. `who` is left out for the caller, and `pattern` for one visit. */
export interface Visit {
  who?: string;
  service: string;
  when: string;
  staff?: string;
  pattern?: string;
}

/** The times offered on one day. `hour` has its preposition, and a window has no bare `clock`. */
export interface OfferedDay {
  day: string;
  times: { clock?: string; hour: string; staff?: string }[];
}
