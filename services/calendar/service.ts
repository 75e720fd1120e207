import * as contract from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { wireArea } from './area/wire.ts';
import { followMerge, historyOf } from './customers.ts';
import { wireGoogle } from './google/wire.ts';
import * as appointments from './owner/appointments.ts';
import { feedLink, resetFeedLink, serveFeed } from './owner/feed.ts';
import { importJobs } from './owner/import.ts';
import * as schedule from './owner/schedule.ts';
import { erasePerson, exportPerson } from './person.ts';
import { countMadeBetween, findAppointment } from './sql/appointments.ts';
import { callChanges } from './sql/call-changes.ts';
import { book } from './tools/book-event.ts';
import { offerTimes } from './tools/check-availability.ts';
import { cancel, lookUp, move } from './tools/own-events.ts';

export function wire(service: Service): void {
  service.tool(contract.checkAvailability, offerTimes);
  service.tool(contract.bookEvent, book);
  service.tool(contract.eventLookup, lookUp);
  service.tool(contract.updateEvent, move);
  service.tool(contract.deleteEvent, cancel);

  service.handle(contract.customerHistory, (context, { customer_id }) => historyOf(context, customer_id));
  service.handle(contract.changesOnCall, async ({ sql, site }, { call_id }) => ({
    changes: await callChanges(sql, site.id, call_id),
  }));
  service.handle(contract.appointmentState, async ({ sql, site }, { id }) => {
    const found = await findAppointment(sql, site.id, id);
    if (!found) return { appointment: null };
    const { customer_id, service, start_time, status, revision } = found;
    return { appointment: { customer_id, service, start_time, status, revision } };
  });
  service.handle(contract.countBookings, async ({ sql, site }, { from, until }) => ({
    bookings: await countMadeBetween(sql, site.id, from, until),
  }));
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
  service.consume(contract.mergeFeed, (context, { id, data }) => followMerge(context, id, data.into));

  service.handle(contract.listAppointments, appointments.list);
  service.handle(contract.getAppointment, appointments.show);
  service.handle(contract.bookAppointment, appointments.book);
  service.handle(contract.moveAppointment, appointments.move);
  service.handle(contract.cancelAppointment, appointments.cancel);
  service.handle(contract.markAppointment, appointments.mark);
  service.handle(contract.importAppointments, importJobs);
  service.handle(contract.getBookingRules, schedule.rules);
  service.handle(contract.listSlots, schedule.slots);
  service.handle(contract.listTimeOff, schedule.listTimeOff);
  service.handle(contract.addTimeOff, schedule.addTimeOff);
  service.handle(contract.removeTimeOff, schedule.removeTimeOff);
  service.handle(contract.getFeedLink, (context) => feedLink(context, service.runtime.publicUrl));
  service.handle(contract.resetFeedLink, (context) => resetFeedLink(context, service.runtime.publicUrl));
  service.handle(contract.calendarFeed, serveFeed);

  wireArea(service);
  wireGoogle(service);
}
