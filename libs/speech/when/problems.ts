import { Failure } from '#libs/contracts/failure.ts';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import { type Day, weekdayOf } from '#libs/time/zone.ts';

const invalid = (instruction: string): Failure => new Failure('invalid', instruction);

const written = (day: Day): string =>
  `${WEEKDAYS[weekdayOf(day)]}, ${MONTHS[Number(day.slice(5, 7)) - 1]} ${Number(day.slice(8))}, ${day.slice(0, 4)}`;

export function notPlain(): Failure {
  return invalid(
    'That time was not understood. Try again without asking the caller, with only the days and times in plain English, such as: "Friday after 3 pm", "March 3 at 10:30 am", "next week, not Monday", "an hour later" or "as soon as possible". If you cannot tell what they want, ask which day suits them.',
  );
}

export function nothingToCountFrom(): Failure {
  return invalid('Nothing has been offered to count from. Name a day or a time, or send appointment_id for a move.');
}

export function unknownRepeat(): Failure {
  return invalid(
    'A series cannot repeat like that. It has one weekday and may have an end, such as "every Tuesday at 9 am", "every other Friday until March 30" or "monthly, 6 visits". Book a series for each weekday, or offer a callback.',
  );
}

export function otherZone(): Failure {
  return invalid("That is another time zone. Say so, and ask for the time on the business's own clock.");
}

export function noSuchDate(): Failure {
  return invalid('There is no such date. Ask the caller which day they mean.');
}

export function contradiction(day: Day): Failure {
  return invalid(`The day and the date disagree: that is ${written(day)}. Ask which they mean.`);
}

export function passed(today: Day): Failure {
  return invalid(
    `That time has passed: today is ${written(today)}. If you added a year, leave it out; otherwise ask for another time.`,
  );
}
