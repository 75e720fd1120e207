import type { z } from 'zod';
import { weeklyHours } from '#libs/config/fields.ts';
import type { pinMessage } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { hoursWithin } from '#libs/time/hours.ts';
import { writtenTime } from '#libs/time/written.ts';
import { writtenHours } from '#libs/time/written-hours.ts';
import { readPass } from './passes.ts';

export async function writePinMessage(
  context: Context,
  request: z.output<typeof pinMessage.request>,
): Promise<z.output<typeof pinMessage.reply>> {
  const { site } = context;
  const { kind, value, next_works, until, schedule, after_hours } = await readPass(context, request.id);
  if (kind !== 'pin') throw new Failure('invalid', 'Only a PIN can be sent.');
  if (!next_works) throw new Failure('conflict', 'That PIN will not work again, so it was not sent.');
  const language = languageAt(site, request.language);
  const { pin, pinSubject, pinTimes, pinWeekly, weekdays } = PHRASES[language].door;
  const [own, doors] = [schedule && weeklyHours.parse(schedule), after_hours ? undefined : site.door?.hours];
  const hours = own && doors ? hoursWithin(own, doors) : (own ?? doors);
  const lines = [
    pin(site.name, value),
    pinTimes(writtenTime(next_works, site, language), until ? writtenTime(until, site, language) : undefined),
    hours && pinWeekly(writtenHours(hours, weekdays)),
  ];
  return { subject: pinSubject(site.name), text: lines.filter(Boolean).join(' '), pin: value };
}
