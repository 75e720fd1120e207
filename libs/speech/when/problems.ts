import { Failure } from '#libs/contracts/failure.ts';
import type { Day } from '#libs/time/zone.ts';
import { spokenDay } from '../spoken-time.ts';

export function unclear(): Failure {
  const instruction =
    'That time was not understood. If you are sure what the caller wants, send only those days and times, plainly; otherwise ask which day suits them.';
  return new Failure('invalid', instruction);
}

export function otherZone(): Failure {
  return new Failure('invalid', "That is another time zone. Say so, and ask for the time on the business's own clock.");
}

export function noSuchDate(): Failure {
  return new Failure('invalid', 'There is no such date. Ask the caller which day they mean.');
}

export function contradiction(day: Day): Failure {
  return new Failure('invalid', `The day and the date disagree: that is ${spokenDay(day)}. Ask which they mean.`);
}

export function passed(today: Day): Failure {
  const instruction = `That time has passed: today is ${spokenDay(today)}. If you added a year, send the caller's own words; otherwise ask for another time.`;
  return new Failure('invalid', instruction);
}

/** The meaning of a phrase that must be neither guessed at nor passed over. */
export function refuse(): never {
  throw unclear();
}
