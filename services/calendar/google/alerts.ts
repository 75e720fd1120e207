import type { Context } from '#libs/service/context.ts';
import { fullTime } from '#libs/time/written.ts';

const TROUBLES = {
  overlapped: 'overlaps an event in Google Calendar. Move one of them.',
  double_booked: 'was put on top of another appointment in Google Calendar. Move one of them.',
  overruled: 'was changed in Foyer and in Google Calendar at once. The time in Foyer stands.',
};

/** Names the appointment by its time alone, as an alert holds no personal data. */
export function alertAbout(context: Context, trouble: keyof typeof TROUBLES, start: Date): void {
  context.alert('google', `The appointment on ${fullTime(start, context.site)} ${TROUBLES[trouble]}`);
}
