import type { z } from 'zod';
import { team as teamKeys } from '#libs/config/sections/desk.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { Schedule } from './schedule.ts';

/** A team with every default filled in. */
export interface Team extends Omit<z.output<typeof teamKeys>, 'hours'> {
  staffed: Schedule;
}

const OFFICE = teamKeys.parse({ name: 'office' });

export function teamsOf(site: Site): Team[] {
  const { teams, hours, closed } = receptionOf(site);
  return (teams.length > 0 ? teams : [OFFICE]).map((team) => ({
    ...team,
    phone: team.phone ?? site.office_phone,
    staffed: { hours: team.hours ?? hours, closed, zone: site.timezone },
  }));
}

/** Each word between spaces, so that a team named IT is not found in "security". */
function wholeWords(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, ' ');
}

/** A model's word for a team may be anything, and a callback must never be lost for it: the first team takes it. */
export function chooseTeam(site: Site, asked = ''): Team {
  const teams = teamsOf(site);
  const words = asked.toLowerCase();
  return (teams.find(({ name }) => name.toLowerCase() === words) ??
    teams.find(({ name }) => wholeWords(words).includes(wholeWords(name))) ??
    teams.find(({ handles }) => words.length > 3 && handles?.toLowerCase().includes(words)) ??
    teams[0]) as Team;
}
