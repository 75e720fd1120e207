import type { z } from 'zod';
import { team as teamKeys } from '#libs/config/sections/desk.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { Failure } from '#libs/contracts/failure.ts';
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

function findTeam(teams: Team[], name: string): Team | undefined {
  return teams.find((team) => team.name.toLowerCase() === name.toLowerCase());
}

/** The team that the model named, or the first if it named none. A name that is no team's is never guessed at. */
export function chooseTeam(site: Site, asked?: string): Team {
  const teams = teamsOf(site);
  const team = asked && teams.length > 1 ? findTeam(teams, asked) : teams[0];
  if (team) return team;
  const choices = teams.map(({ name }) => name).join(', ');
  throw new Failure('invalid', `Nothing was done. Try again with one of these as the team: ${choices}.`);
}

/** A stored callback's team. If that has been renamed or removed, the first team takes it. */
export function teamNamed(site: Site, name: string): Team {
  return findTeam(teamsOf(site), name) ?? chooseTeam(site);
}
