import type { z } from 'zod';
import { receptionOf } from '#libs/config/sites.ts';
import type { eventLookup } from '#libs/contracts/calendar.ts';
import { actingFor, contactsOf } from '#libs/service/people.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { fits, readWhen } from '#libs/speech/when.ts';
import { localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { isAt } from '../addresses.ts';
import { type Appointment, comingAppointments } from '../sql/appointments.ts';
import { sentences, spokenAppointment, visitOf } from './say.ts';

const MOST_SAID = 3;
const MOST_LISTED = 20;

function during({ site, now }: ToolContext, words: string): (appointment: Appointment) => boolean {
  const { timezone: zone, country } = site;
  const { wishes, ruledOut } = readWhen(words, { now, zone, country, hours: receptionOf(site).hours });
  return ({ start_time, window_start, window_end }) => {
    const opens = localTime(window_start ?? start_time, zone);
    const length = window_start && window_end ? (+window_end - +window_start) / MINUTE_MS : 0;
    // Any time within a window finds it.
    const within = wishes.filter(({ from }) => opens.minute < from && from < opens.minute + length);
    const times = [localTime(start_time, zone), opens, ...within.map(({ from }) => ({ ...opens, minute: from }))];
    return times.some((time) => wishes.some((wish) => fits(wish, time)) && !ruledOut.some((wish) => fits(wish, time)));
  };
}

export async function lookUp(
  context: ToolContext,
  { name, when, address }: z.output<typeof eventLookup.args>,
): Promise<z.input<typeof eventLookup.reply>> {
  const { sql, site, now } = context;
  const { booking } = context.phrases;
  const isThen = when ? during(context, when) : () => true;
  const acting = await actingFor(context, 'manage', { name });
  if ('status' in acting) return acting;
  const { person, caller_id } = acting;
  const isOwn = person.id === caller_id;
  const ids = acting.customer_ids.filter((id) => id === person.id);
  const all = await comingAppointments(sql, site.id, ids, now, when ? 'all' : 'next');
  const theirs = all.filter(({ customer_id }) => isOwn || customer_id === person.id);
  const coming = theirs.filter(isThen).slice(0, MOST_LISTED);

  if (coming.length === 0) {
    const none = { status: 'none' as const, appointments: [] };
    if (theirs.length > 0)
      return { ...none, say: booking.noneThen, instruction: 'They have others. Leave out `when` to hear them.' };
    if (acting.shared && !name)
      return { ...none, say: booking.someoneElse, instruction: 'If so, ask who, and send their name.' };
    return { ...none, say: booking.noneComing(isOwn && !name ? undefined : person.name), instruction: '' };
  }
  const others = await contactsOf(
    context,
    coming.filter(({ customer_id }) => customer_id !== person.id),
  );
  const nameOf = ({ customer_id }: Appointment): string => (others.get(customer_id) ?? person).name;
  const checked = (each: Appointment): boolean | undefined =>
    address && each.address ? isAt(each, address) : undefined;
  const sayChecked = (isThere?: boolean): string | false =>
    isThere !== undefined && (isThere ? booking.isThere : booking.isElsewhere);
  const isWrong = coming.length === 1 && coming.some((each) => checked(each) === false);
  const said = coming
    .slice(0, MOST_SAID)
    .flatMap((each) => [
      booking.coming(visitOf(context, each, !when, each.customer_id === caller_id && !name ? undefined : nameOf(each))),
      sayChecked(checked(each)),
    ]);
  return {
    status: 'found',
    appointments: coming.map((each) => ({
      ...spokenAppointment(context, each, nameOf(each)),
      at_that_address: checked(each),
    })),
    say: sentences(
      ...said,
      coming.length > MOST_SAID && booking.more(coming.length - MOST_SAID),
      isWrong ? booking.askToChangeAddress : booking.anythingElse,
    ),
    instruction: coming.some((each) => checked(each) === false) ? 'To change one, send update_event the address.' : '',
  };
}
