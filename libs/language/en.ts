import { toCardinal, toOrdinal } from 'n2words/en-US';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import { type DateParts, listed } from './grammar.ts';

/** All that Foyer says or sends to a caller, in English. Its shape is the type that every other language must fill. */
export const en = {
  /** The language's name, as the prompt gives it to the model. */
  name: 'English',

  time: {
    today: 'today',
    tomorrow: 'tomorrow',
    date({ weekday, date, month, year, dayFirst }: DateParts): string {
      if (month === undefined) return `${WEEKDAYS[weekday]} the ${toOrdinal(date)}`;
      const day = dayFirst ? ` the ${toOrdinal(date)} of ${MONTHS[month]}` : `, ${MONTHS[month]} ${toOrdinal(date)}`;
      return `${WEEKDAYS[weekday]}${day}${year ? `, ${toCardinal(year)}` : ''}`;
    },
    /** Minutes since midnight, with or without the half of the day. */
    clock(minute: number, withHalf: boolean): string {
      const [hours, minutes] = [Math.floor(minute / 60), minute % 60];
      if (minutes === 0 && hours % 12 === 0) return hours === 0 ? 'midnight' : 'noon';
      const past = minutes === 0 ? '' : ` ${minutes < 10 ? 'oh ' : ''}${toCardinal(minutes)}`;
      return `${toCardinal(hours % 12 || 12)}${past}${withHalf ? ` ${hours < 12 ? 'a' : 'p'} m` : ''}`;
    },
    on: (date: string): string => `on ${date}`,
    at: (clock: string): string => `at ${clock}`,
    between: (from: string, until: string): string => `between ${from} and ${until}`,
    by: (clock: string, day: string): string => `by ${clock} ${day}`,
    or: (items: string[]): string => listed(items, 'or'),
    and: (items: string[]): string => listed(items, 'and'),
  },
};
