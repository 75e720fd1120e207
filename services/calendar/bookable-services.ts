import { distance } from 'fastest-levenshtein';
import { type BookableService, type BookingRules, doesService } from '#libs/config/sections/booking.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { fold } from '#libs/speech/name.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import type { Job } from './rules.ts';
import type { Appointment } from './sql/appointments.ts';

// These say nothing about which service is meant.
const FILLER = new Set('a an the my our for of and to with i need want some service services appointment'.split(' '));
// A job from an import may be of a service that the site does not list.
const UNLISTED_STEP = 30;

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Forgives a plural, an ending or a slip of the recogniser. */
function areAlike(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  if (shorter < 4 || /\d/.test(a + b)) return a === b;
  return a.startsWith(b) || b.startsWith(a) || distance(a, b) <= Math.floor((shorter - 1) / 4);
}

/** The one service that the words name, if there is one. */
export function matchService(services: BookableService[], words: string): BookableService | undefined {
  const exact = services.find(({ name }) => name === words);
  if (exact) return exact;
  const said = wordsOf(words);
  const same = services.find(({ name }) => wordsOf(name).join('') === said.join(''));
  if (same) return same;

  const telling = said.filter((word) => !FILLER.has(word));
  const fits = services.flatMap((service) => {
    const named = wordsOf(service.name).filter((word) => !FILLER.has(word));
    const shared = named.filter((word) => telling.some((each) => areAlike(each, word))).length;
    // "Lawn" and "weekly lawn maintenance" name Lawn maintenance. "Pool maintenance" does not.
    return shared > 0 && (shared === named.length || shared >= telling.length) ? [{ service, shared }] : [];
  });
  const [best, next] = fits.sort((a, b) => b.shared - a.shared);
  return best && best.shared !== next?.shared ? best.service : undefined;
}

/** The service that was asked for. A site's only service needs no naming. */
export function chooseService({ services }: BookingRules, words: string | undefined): BookableService {
  const service = services.length === 1 ? services[0] : words && matchService(services, words);
  if (service) return service;
  throw new Failure(
    'invalid',
    `Which service is wanted? It must be one of: ${services.map(({ name }) => name).join('; ')}.`,
  );
}

export function serviceNamed({ services }: BookingRules, name: string): BookableService | undefined {
  return services.find((service) => service.name === name);
}

/** Those that do a service. One that no crew lists may go to any. */
export function crewsFor({ crews }: BookingRules, service: string): string[] {
  const able = crews.filter((crew) => doesService(crew, service));
  return (able.length > 0 ? able : crews).map(({ name }) => name);
}

export function newJob(rules: BookingRules, { name, duration, buffer, step }: BookableService): Job {
  return { service: name, duration, buffer, step, crews: crewsFor(rules, name) };
}

/** An appointment keeps its length when it moves, and its crew if they are free. */
export function movingJob(rules: BookingRules, { id, service, crew, start_time, end_time }: Appointment): Job {
  const listed = serviceNamed(rules, service);
  const able = crewsFor(rules, service).filter((name) => name !== crew);
  const own = rules.crews.some(({ name }) => name === crew) ? [crew] : [];
  return {
    service,
    duration: (end_time.getTime() - start_time.getTime()) / MINUTE_MS,
    buffer: listed?.buffer ?? 0,
    step: listed?.step ?? UNLISTED_STEP,
    crews: [...own, ...able],
    moving: { id, start: start_time.getTime() },
  };
}

/** Pairs a service's questions with the answers given in their order. */
export function pairAnswers({ questions }: BookableService, answers: string[] = []): Appointment['answers'] {
  return questions.flatMap((question, at) => (answers[at] ? [{ question, answer: answers[at] }] : []));
}
