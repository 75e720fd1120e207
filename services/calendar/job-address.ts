// Where a caller says that a job is, when they book it or correct it.
import { receptionOf } from '#libs/config/sites.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Acting } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { writtenTime } from '#libs/time/written.ts';
import { chooseAddress, isSamePlace } from './addresses.ts';
import { checkAddress } from './area/check.ts';
import { movingWork } from './bookable-services.ts';
import { atAddress } from './crews.ts';
import { keepAddress } from './customers.ts';
import type { Ledger } from './ledger.ts';
import type { Work } from './rules.ts';
import { amendSeries } from './series.ts';
import type { Appointment } from './sql/appointments.ts';
import type { Place } from './sql/call-memory.ts';

/** A caller's address for some work, if it is in the area and a crew goes there. A new one must be clear. */
export async function servedPlace(
  context: Context,
  work: Work,
  { address, isNew }: { address: string; isNew: boolean },
): Promise<Place | 'out_of_area'> {
  const { status, instruction, flag } = await checkAddress(context, address);
  if (status === 'out_of_area' || atAddress(context.site, work, address).crews.length === 0) return 'out_of_area';
  if (status === 'ambiguous' && isNew) throw new Failure('invalid', instruction);
  return { address, address_flag: flag ?? null };
}

/** Where the caller says that a visit is, judged as a new booking's address would be. Nothing, if it is there already. */
export async function newPlace(
  context: Context,
  visit: Appointment,
  { person }: Acting,
  said: string,
): Promise<Place | 'out_of_area' | undefined> {
  const work = movingWork(receptionOf(context.site), visit);
  const isKept = (other: string): boolean => (visit.address ? isSamePlace(visit, other) : !work.service.needs_address);
  if (isKept(said)) return undefined;
  const known = [visit.address ?? [], person.addresses].flat();
  const where = chooseAddress(known, said, { discreet: true });
  return isKept(where.address) ? undefined : servedPlace(context, work, where);
}

/** No fact announces an edit, and a crew may have the old address already, so the owner is told here. */
export function relocate(
  ledger: Ledger,
  visit: Appointment,
  { scope, place }: { scope: 'one' | 'following'; place: Place },
): Appointment | Promise<Appointment> {
  const { site } = ledger.context;
  const isAll = scope === 'following';
  const notice = {
    title: `Address changed: ${visit.service}`,
    text: `${writtenTime(visit.start_time, site)}${isAll ? ', and the visits after it' : ''}\nNow at ${place.address}`,
    page: `schedule?open=${visit.id}`,
  };
  ledger.transaction.notify(
    { ...notice, to: site.owner_notices?.bookings ? ['owner'] : [], topic: 'bookings' },
    { customer_id: visit.customer_id ?? undefined },
  );
  return isAll ? amendSeries(ledger, visit, place) : ledger.save(visit, place);
}

/** A customer whom this call made has only what it heard on file, so a wrong address there gives way. */
export async function fileNewPlace(context: Context, acting: Acting, was: Appointment, place: Place): Promise<void> {
  const isMisheard = !acting.known && was.customer_id === acting.person.id;
  if (was.customer_id)
    await keepAddress(context, was.customer_id, place.address, (isMisheard && was.address) || undefined);
}
