import { weekdayOf } from '#libs/time/day.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import type { Reply } from '../../lib/api.ts';
import { type Load, useRead } from '../../lib/queries.ts';

export type Rules = Reply<'GET booking-rules'>;

export function useRules(): Load<Rules> {
  return useRead('GET booking-rules');
}

export function crewsFor(rules: Rules, service: string): string[] {
  return rules.crews.filter(({ services }) => services.includes(service)).map(({ name }) => name);
}

export const REPEAT_LABELS: Record<Repeat, string> = {
  weekly: 'Every week',
  every_2_weeks: 'Every 2 weeks',
  every_3_weeks: 'Every 3 weeks',
  every_4_weeks: 'Every 4 weeks',
  monthly: 'Every month',
};

/** The site's crews, and any that has left it but still has work booked. */
export function crewsWith(rules: Rules, appointments: { crew: string }[]): string[] {
  return [...new Set([...rules.crews.map(({ name }) => name), ...appointments.map(({ crew }) => crew)])];
}

export function worksOn(rules: Rules, crew: string, day: string): boolean {
  const { hours } = rules.crews.find(({ name }) => name === crew) ?? rules;
  return !!hours[weekdayOf(day)]?.length && !rules.closed.includes(day);
}
