import { Failure } from '#libs/contracts/failure.ts';
import type { Day } from '#libs/time/zone.ts';
import { spokenDay } from '../spoken-time.ts';

export function unclear(): Failure {
  return new Failure('invalid', 'That time was not understood. Ask which day suits the caller, and send their words.');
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
