import type { z } from 'zod';
import type { BookableService } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { bookEvent } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { chooseAddress } from '../addresses.ts';
import { checkAddress } from '../area/check.ts';
import { newJob, pairAnswers } from '../bookable-services.ts';
import { Changes, type Details } from '../changes.ts';
import { keepAddress } from '../customers.ts';
import { slotIdsOf } from '../slot-ids.ts';
import { callerOf, UNIDENTIFIED } from './caller.ts';
import { speakAppointment, taken } from './speak.ts';

type Book = typeof bookEvent;

// What the area check says of an address on file could give away its town, which the model must not learn.
const OUT_OF_AREA =
  'Say that the address on file is outside the area we serve. Ask whether the work is somewhere else; if not, offer a callback.';
const BOOKED = 'Tell the caller that it is booked, with its spoken time.';
// Otherwise a caller who wants two properties done at once would hear that both are booked.
const BOOKED_BEFORE = `${BOOKED} It is the one appointment that was booked earlier on this call, now with these details. A second job needs another time.`;

async function readSlot(context: ToolContext, id: string): Promise<[BookableService, number]> {
  const ids = await slotIdsOf(context);
  for (const service of receptionOf(context.site).services) {
    const start = ids.startOf(id, service.name);
    if (start !== undefined) return [service, start];
  }
  throw new Failure(
    'invalid',
    'That slot_id is not one of ours for a new booking. To move an appointment, use update_event. Otherwise use check_availability, and copy one exactly.',
  );
}

export async function book(context: ToolContext, args: z.output<Book['args']>): Promise<z.input<Book['reply']>> {
  const { site } = context;
  const [caller, [service, start]] = await Promise.all([callerOf(context), readSlot(context, args.slot_id)]);
  if (!caller) return UNIDENTIFIED;

  const details: Details = { ...(args.address && { address: args.address }), ...(args.notes && { notes: args.notes }) };
  const place = service.needs_address ? chooseAddress(caller.addresses, args.address) : undefined;
  if (place) {
    const { status, instruction, flag } = await checkAddress(context, place.address);
    if (status === 'out_of_area') return { status, instruction: place.isNew ? instruction : OUT_OF_AREA };
    if (status === 'ambiguous' && place.isNew) throw new Failure('invalid', instruction);
    details.address = place.address;
    details.address_flag = flag ?? null;
  }
  details.answers = pairAnswers(service, args.answers);
  if (details.answers.length < service.questions.length) {
    const questions = service.questions.join(' | ');
    throw new Failure(
      'invalid',
      `Nothing is booked yet. Ask these, and send one answer each as answers, in order ("not known" will do): ${questions}`,
    );
  }

  const job = newJob(receptionOf(site), service);
  const booked = await context.once(async (transaction) => {
    const booking = { ...details, customer_id: caller.id, text_ok: args.text_ok };
    const outcome = await new Changes(context, transaction, 'call').book(job, start, booking);
    if (typeof outcome === 'string') return null;
    const instruction = outcome.created_at.getTime() === context.now.getTime() ? BOOKED : BOOKED_BEFORE;
    return { ...speakAppointment(outcome, site.timezone), instruction };
  });
  if (!booked) return taken(context, job, start);
  if (place?.isNew) await keepAddress(context, caller.id, place.address);
  return { status: 'booked', ...booked };
}
