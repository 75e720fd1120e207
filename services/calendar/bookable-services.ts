import {
  type BookableService,
  type BookingRules,
  type Crew,
  defaultId,
  doesService,
} from '#libs/config/sections/booking.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { fold } from '#libs/speech/name.ts';
import type { End, Repeat } from '#libs/time/repeats.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import type { Work } from './rules.ts';
import type { Appointment } from './sql/appointments.ts';

/** Case, accents and punctuation aside. The spaces at its ends let it be found as whole words. */
const plain = (text: string): string => ` ${(fold(text).match(/[\p{L}\p{N}]+/gu) ?? [text]).join(' ')} `;

/** The one item that has this name or alias. */
export function called<Item extends { name: string; aliases?: string[] }>(
  items: Item[],
  words: string,
): Item | undefined {
  const exact = items.find(({ name }) => name.toLowerCase() === words.toLowerCase());
  if (exact) return exact;
  const said = plain(words);
  const [item, another] = items.filter(({ name, aliases = [] }) =>
    [name, ...aliases].some((each) => plain(each) === said),
  );
  return another ? undefined : item;
}

/** The one service whose name or alias stands in a title, as in "Mowing for Ada". */
export function serviceIn(services: BookableService[], title: string): BookableService | undefined {
  const words = plain(title);
  const [service, another] = services.filter(({ name, aliases }) =>
    [name, ...aliases].some((each) => words.includes(plain(each))),
  );
  return called(services, title) ?? (another ? undefined : service);
}

export function chooseFrom(what: string, choices: string[]): Failure {
  return new Failure('invalid', `Which ${what} is wanted? It must be one of: ${choices.join('; ')}.`);
}

/** The service that was asked for. A site's only service needs no naming. */
export function chooseService({ services }: BookingRules, words: string | undefined): BookableService {
  const service = words ? called(services, words) : services.length === 1 && services[0];
  if (service) return service;
  const names = services.map(({ name }) => name);
  throw chooseFrom('service', names);
}

/** What a row's id and label stand for now. The label serves where the settings have given the item another id. */
export function itemOf<Item extends { id: string; name: string }>(
  items: Item[],
  id: string,
  label: string,
): Item | undefined {
  return items.find((each) => each.id === id) ?? items.find(({ name }) => name.toLowerCase() === label.toLowerCase());
}

export const crewOf = (rules: BookingRules, row: Pick<Appointment, 'crew_id' | 'crew'>): Crew | undefined =>
  itemOf(rules.crews, row.crew_id, row.crew);

type OfService = Pick<Appointment, 'service_id' | 'service'>;

export const serviceOf = (rules: BookingRules, row: OfService): BookableService | undefined =>
  itemOf(rules.services, row.service_id, row.service);

/** A service for work that the site does not list, as from an import. */
export function unlistedService(name: string, id = defaultId(name)): BookableService {
  const plainly = { aliases: [], questions: [], repeats: [], needs_address: false, for: 'anyone' as const };
  return { ...plainly, id, name, duration: 60, buffer: 0, step: 30 };
}

/** Those that do a service. One that no crew lists may go to any. */
export function crewsFor({ crews }: BookingRules, service: string): Crew[] {
  const able = crews.filter((crew) => doesService(crew, service));
  return able.length > 0 ? able : crews;
}

export function newWork(rules: BookingRules, service: BookableService): Work {
  return { service, crews: crewsFor(rules, service.name) };
}

export function preferring(work: Work, crewId: string | null | undefined): Work {
  return { ...work, crews: work.crews.toSorted((a, b) => Number(b.id === crewId) - Number(a.id === crewId)) };
}

/** An appointment keeps its length when it moves, and its crew if they are free. */
export function movingWork(rules: BookingRules, appointment: Appointment): Work {
  const { id, start_time, end_time, free_at, source } = appointment;
  const listed = serviceOf(rules, appointment);
  const buffer = (+free_at - +end_time) / MINUTE_MS;
  const service = listed ?? { ...unlistedService(appointment.service, appointment.service_id), buffer };
  const own = crewOf(rules, appointment);
  // Of a service that was dropped, all that is known is that this crew did it.
  const wasDropped = !listed && (source === 'call' || source === 'owner');
  const others = own && wasDropped ? [] : crewsFor(rules, service.name).filter((crew) => crew !== own);
  return {
    service: { ...service, duration: (+end_time - +start_time) / MINUTE_MS },
    crews: own ? [own, ...others] : others,
    moving: { id, start: +start_time },
  };
}

/** The work as a series. A series that is being moved may keep a repeat that its service no longer lists. */
export function repeating(work: Work, repeat: Repeat | undefined, end: End = { last_day: null }, had?: Repeat): Work {
  if (!repeat) return work;
  const { name, repeats } = work.service;
  if (repeat === had || work.waives || repeats.includes(repeat)) return { ...work, series: { ...end, repeat } };
  if (repeats.length > 0) throw chooseFrom(`repeat of ${name}`, repeats);
  throw new Failure('invalid', `${name} is booked one visit at a time, and does not repeat.`);
}

/** Pairs a service's questions with the answers given in their order. */
export function pairAnswers({ questions }: BookableService, answers: string[] = []): Appointment['answers'] {
  return questions.flatMap((question, at) => (answers[at] ? [{ question, answer: answers[at] }] : []));
}
