import type { z } from 'zod';
import { receptionOf } from '#libs/config/sites.ts';
import type { checkAvailability } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenDay } from '#libs/speech/spoken-time.ts';
import { readWhen } from '#libs/speech/when.ts';
import { chooseService, movingJob, newJob, serviceNamed } from '../bookable-services.ts';
import { isComing } from '../changes.ts';
import { bookableDays, findOffers } from '../offers.ts';
import type { Job } from '../rules.ts';
import { searchFor } from '../situation.ts';
import { findAppointment } from '../sql/appointments.ts';
import { callerOf, NOT_FOUND, ownedBy, UNIDENTIFIED } from './caller.ts';
import { OFFER_CALLBACK, speakSlots } from './speak.ts';

type Check = typeof checkAvailability;

async function jobToMove(context: ToolContext, id: string): Promise<Job> {
  const { sql, site, now } = context;
  const [caller, found] = await Promise.all([callerOf(context), findAppointment(sql, site.id, id)]);
  if (!caller) throw new Failure('invalid', UNIDENTIFIED.instruction);
  const appointment = ownedBy(caller, found);
  if (!appointment || !isComing(appointment, now)) {
    throw new Failure('invalid', `${NOT_FOUND.instruction} For a new booking, leave out appointment_id.`);
  }
  return movingJob(receptionOf(site), appointment);
}

function nextStep(context: ToolContext, job: Job): string {
  const confirm = 'When the caller picks one, read back its whole spoken time and get a yes';
  if (job.moving) return `${confirm}, then use update_event.`;
  const service = serviceNamed(receptionOf(context.site), job.service);
  return [
    `${confirm}, then use book_event.`,
    service?.needs_address && 'It needs an address, unless one is on file.',
    service?.questions.length &&
      `Before booking, ask these and send the answers in order: ${service.questions.join(' | ')}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function offerTimes(
  context: ToolContext,
  args: z.output<Check['args']>,
): Promise<z.input<Check['reply']>> {
  const { site, now } = context;
  const rules = receptionOf(site);
  const job = args.appointment_id
    ? await jobToMove(context, args.appointment_id)
    : newJob(rules, chooseService(rules, args.service));
  const visit = job.moving && new Date(job.moving.start);
  const { hours } = rules;
  const when = readWhen(args.when, {
    now,
    zone: site.timezone,
    country: site.country,
    hours,
    duration: job.duration,
    visit,
  });
  const search = searchFor(context, job);
  const { status, starts } = await findOffers(search, when);
  if (status === 'none') return { status, slots: [], instruction: `Say that nothing is free. ${OFFER_CALLBACK}` };

  let opening = `These times are free for ${job.service}.`;
  if (status === 'alternatives') {
    const { last } = bookableDays(search);
    const reason = when.wishes.every(({ first }) => first > last)
      ? `we book only up to ${spokenDay(last)}`
      : 'nothing is free then';
    opening = `Say that ${reason}. These are the nearest times for ${job.service}.`;
  }
  const instruction = `${opening} Offer two or three, the first one first. ${nextStep(context, job)}`;
  return { status, slots: await speakSlots(context, job, starts), instruction };
}
