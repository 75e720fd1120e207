import type { z } from 'zod';
import { receptionOf } from '#libs/config/sites.ts';
import type { deleteEvent, eventLookup, updateEvent } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { movingJob } from '../bookable-services.ts';
import { Changes, isComing } from '../changes.ts';
import { slotIdsOf } from '../slot-ids.ts';
import { comingAppointments, lockAppointment } from '../sql/appointments.ts';
import { callerOf, NOT_FOUND, ownedBy, UNIDENTIFIED } from './caller.ts';
import { speakAppointment, taken } from './speak.ts';

export async function lookUp(context: ToolContext): Promise<z.input<typeof eventLookup.reply>> {
  const { sql, site, now } = context;
  const caller = await callerOf(context);
  if (!caller) return UNIDENTIFIED;
  const coming = await comingAppointments(sql, site.id, caller.id, now);
  if (coming.length === 0) {
    return {
      status: 'none',
      appointments: [],
      instruction: 'Say that they have nothing coming up, and offer to book.',
    };
  }
  const appointments = coming.map((each) => speakAppointment(each, site.timezone));
  return { status: 'found', appointments, instruction: 'Tell the caller each service and its spoken time.' };
}

export async function move(
  context: ToolContext,
  args: z.output<typeof updateEvent.args>,
): Promise<z.input<typeof updateEvent.reply>> {
  const { site, now } = context;
  const [caller, ids] = await Promise.all([callerOf(context), slotIdsOf(context)]);
  if (!caller) return UNIDENTIFIED;
  const result = await context.once(async (transaction) => {
    const appointment = ownedBy(caller, await lockAppointment(transaction.sql, site.id, args.appointment_id));
    if (!appointment || !isComing(appointment, now)) return NOT_FOUND;
    const start =
      ids.startOf(args.slot_id, appointment.service, appointment.id) ?? ids.startOf(args.slot_id, appointment.service);
    if (start === undefined) {
      throw new Failure(
        'invalid',
        'That slot_id is not for this appointment. Use check_availability with its appointment_id, and copy one exactly.',
      );
    }
    const job = movingJob(receptionOf(site), appointment);
    const outcome = await new Changes(context, transaction, 'call').move(appointment, job, start);
    if (typeof outcome === 'string') return { status: 'taken', job, start };
    const instruction = 'Tell the caller that it is moved, with its new spoken time.';
    return { status: 'rescheduled', ...speakAppointment(outcome, site.timezone), instruction };
  });
  return result.status === 'taken' ? taken(context, result.job, result.start) : result;
}

export async function cancel(
  context: ToolContext,
  args: z.output<typeof deleteEvent.args>,
): Promise<z.input<typeof deleteEvent.reply>> {
  const caller = await callerOf(context);
  if (!caller) return UNIDENTIFIED;
  return context.once(async (transaction) => {
    const appointment = ownedBy(caller, await lockAppointment(transaction.sql, context.site.id, args.appointment_id));
    // One that the owner has cancelled already is what the caller wants.
    if (!appointment || !(appointment.status === 'cancelled' || isComing(appointment, context.now))) return NOT_FOUND;
    new Changes(context, transaction, 'call').cancel(appointment);
    return {
      status: 'cancelled',
      instruction: 'Tell the caller that it is cancelled, and offer to book another time.',
    };
  });
}
