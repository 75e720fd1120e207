import type { Site } from '#libs/config/site.ts';
import type { DoorStatus, LogEntry, Pass } from '#libs/contracts/door.ts';
import type { Context } from '#libs/service/context.ts';
import { writtenTime } from '#libs/time/written.ts';

const STATES: Record<DoorStatus['state'], string> = {
  answering: 'The door is on, and being answered.',
  after_hours_passes: 'The door is on. It is after hours, so only after-hours passes work.',
  after_hours: 'The door is on. It is after hours, so the office phone rings.',
  off: 'The door is off, so the office phone rings.',
};
const KINDS = { word: 'Word', name: 'Visitor', pin: 'PIN' };
const DECISIONS = { granted: 'let in', denied: 'refused', transfer: 'put through' };

function joined(parts: (string | false | null)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

export function describeStatus(door: DoorStatus): string {
  return joined(
    [
      STATES[door.state],
      !door.enabled_in_site_file && 'The site file says door.enabled: false, which beats /door on.',
      door.switched_by && `Switched ${door.enabled ? 'on' : 'off'} by ${door.switched_by}.`,
      `Live passes: ${door.live_passes}. Misses in the last hour: ${door.misses_last_hour}.`,
      door.hours && `Hours: ${door.hours}.`,
      door.passes_paused &&
        `Locked out after too many misses: ${door.locked_out.map((kind) => KINDS[kind]).join(', ')} passes. Lift that with /door unlock.`,
    ],
    '\n',
  );
}

export function describePass(pass: Pass, context: Context): string {
  const { site } = context;
  const schedule = Object.entries(pass.schedule ?? {}).map((entry) => entry.join(' '));
  return joined(
    [
      `${KINDS[pass.kind]} "${pass.value}"${pass.label ? ` for ${pass.label}` : ''}`,
      `from ${writtenTime(pass.from, site)}`,
      pass.until ? `until ${writtenTime(pass.until, site)}` : 'with no end',
      pass.lapses && 'or 30 minutes after it first opens',
      schedule.length > 0 && `weekly ${schedule.join('; ')}`,
      pass.uses !== null && `uses: ${pass.uses}`,
      pass.host && `host: ${pass.host}`,
      pass.after_hours && 'also after hours',
      pass.next_works && pass.next_works > context.clock() && `next works ${writtenTime(pass.next_works, site)}`,
    ],
    ' · ',
  );
}

export function describeEntry(entry: LogEntry, site: Site): string {
  return joined(
    [
      writtenTime(entry.at, site),
      entry.visitor?.replace(/\s+/g, ' ') ?? 'A visitor',
      entry.pass_label !== entry.visitor && entry.pass_label,
      entry.opened === false
        ? 'granted, but the door did not open'
        : entry.decision
          ? DECISIONS[entry.decision]
          : 'no decision',
      entry.decided_by ?? entry.reason?.replaceAll('_', ' ') ?? null,
    ],
    ' · ',
  );
}
