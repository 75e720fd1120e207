import * as contracts from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { wireArea } from './area/wire.ts';
import { erase, exportAll, followMerge, historyOf } from './customers.ts';
import { wireGoogle } from './google/wire.ts';
import * as appointments from './owner/appointments.ts';
import { feedLink, resetFeedLink, serveFeed } from './owner/feed.ts';
import { importJobs } from './owner/import.ts';
import * as schedule from './owner/schedule.ts';
import { countMadeBetween, findAppointment } from './sql/appointments.ts';
import { callChanges } from './sql/call-changes.ts';
import { book } from './tools/book-event.ts';
import { offerTimes } from './tools/check-availability.ts';
import { cancel, lookUp, move } from './tools/own-events.ts';

export function wire(service: Service): void {
  service.tool(contracts.checkAvailability, offerTimes);
  service.tool(contracts.bookEvent, book);
  service.tool(contracts.eventLookup, lookUp);
  service.tool(contracts.updateEvent, move);
  service.tool(contracts.deleteEvent, cancel);

  service.handle(contracts.customerHistory, (context, { customer_id }) => historyOf(context, customer_id));
  service.handle(contracts.changesOnCall, async ({ sql, site }, { call_id }) => ({
    changes: await callChanges(sql, site.id, call_id),
  }));
  service.handle(contracts.appointmentState, async ({ sql, site }, { id }) => {
    const found = await findAppointment(sql, site.id, id);
    if (!found) return { appointment: null };
    const { customer_id, service, start_time, status, revision } = found;
    return { appointment: { customer_id, service, start_time, status, revision } };
  });
  service.handle(contracts.countBookings, async ({ sql, site }, { from, until }) => ({
    bookings: await countMadeBetween(sql, site.id, from, until),
  }));
  service.handle(contracts.erasePerson, erase);
  service.handle(contracts.exportPerson, exportAll);
  service.consume(contracts.followMerges, (context, { id, data }) => followMerge(context, id, data.into));

  service.handle(contracts.listAppointments, appointments.list);
  service.handle(contracts.getAppointment, appointments.show);
  service.handle(contracts.bookAppointment, appointments.book);
  service.handle(contracts.moveAppointment, appointments.move);
  service.handle(contracts.cancelAppointment, appointments.cancel);
  service.handle(contracts.markAppointment, appointments.mark);
  service.handle(contracts.importAppointments, importJobs);
  service.handle(contracts.getBookingRules, schedule.rules);
  service.handle(contracts.listSlots, schedule.slots);
  service.handle(contracts.listTimeOff, schedule.listTimeOff);
  service.handle(contracts.addTimeOff, schedule.addTimeOff);
  service.handle(contracts.removeTimeOff, schedule.removeTimeOff);
  service.handle(contracts.getFeedLink, (context) => feedLink(context, service.runtime.publicUrl));
  service.handle(contracts.resetFeedLink, (context) => resetFeedLink(context, service.runtime.publicUrl));
  service.handle(contracts.calendarFeed, serveFeed);

  wireArea(service);
  wireGoogle(service);
}
