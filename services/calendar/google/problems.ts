import { defineProblem, type ProblemKind } from '#libs/contracts/problems.ts';
import type { Context } from '#libs/service/context.ts';
import { fullTime } from '#libs/time/written.ts';

/** It concerns one calendar. */
export const calendarUnreadable = defineProblem(
  'calendar_unreadable',
  ({ crews, why }: { crews: string; why: string }) =>
    `Google Calendar cannot be read for ${crews}. ${why} Until it is back, callers are offered a callback; bookings already made are kept and sent later.`,
);

/** It concerns one calendar. A title may hold a name, so a link leads the owner to the event. */
export const eventTimeless = defineProblem(
  'calendar_event_timeless',
  ({ crews, events }: { crews: string; events: string }) =>
    `Google Calendar gives no time for ${events}, so ${crews} may be booked over it. Give it a start and an end, or delete it.`,
);

type AppointmentProblem = ProblemKind<{ when: string }>;

function aboutAppointment(name: string, trouble: string): AppointmentProblem {
  return defineProblem(name, ({ when }) => `The appointment on ${when} ${trouble}`);
}

export const overlapped = aboutAppointment(
  'appointment_overlapped',
  'overlaps an event in Google Calendar. Move one of them.',
);
export const doubleBooked = aboutAppointment(
  'appointment_double_booked',
  'was put on top of another appointment in Google Calendar. Move one of them.',
);
export const overruled = aboutAppointment(
  'appointment_overruled',
  'was changed in Foyer and in Google Calendar at once. The time in Foyer stands.',
);

/** Names the appointment by its time alone, as a problem holds no personal data. It lapses when that time comes. */
export function raiseAbout(context: Context, kind: AppointmentProblem, id: string, start: Date): void {
  context.raise(kind, { when: fullTime(start, context.site), concerns: id, until: start });
}
