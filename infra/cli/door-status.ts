import type { Reply } from '#libs/api-client/routes.ts';

type DoorStatus = Reply<'GET door'>;

const STATES: Record<DoorStatus['state'], string> = {
  answering: 'The door is being answered.',
  after_hours: "It is outside the door's hours, so the office phone rings.",
  after_hours_passes: "It is outside the door's hours, so only after-hours passes work.",
  off: 'The door is off, so the office phone rings. Turn it on with "foyer door on".',
};

export function describeStatus(status: DoorStatus): string {
  return [
    status.enabled_in_site_file
      ? STATES[status.state]
      : 'The site file has `enabled: false`, so the office phone rings.',
    `Live passes: ${status.live_passes}. Wrong guesses in the last hour: ${status.misses_last_hour}.`,
    ...(status.hours ? [`Hours: ${status.hours}.`] : []),
    ...status.locked_out.map((kind) => `After too many wrong guesses, no ${kind} pass works. Run "foyer door unlock".`),
  ].join('\n');
}
