import * as contract from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { followMerge } from './customers.ts';
import { wireGoogle } from './google/wire.ts';
import * as lookups from './lookups.ts';
import * as appointments from './owner/appointments.ts';
import { feedLink, resetFeedLink, serveFeed } from './owner/feed.ts';
import { importJobs } from './owner/import.ts';
import * as schedule from './owner/schedule.ts';
import { erasePerson, exportPerson } from './person.ts';
import { book } from './tools/book-event.ts';
import { offerTimes } from './tools/check-availability.ts';
import { cancel, lookUp, move } from './tools/own-events.ts';
import { verifyAddress } from './tools/verify-address.ts';

export function wire(service: Service): void {
  service.tool(contract.checkAvailability, offerTimes);
  service.tool(contract.bookEvent, book);
  service.tool(contract.eventLookup, lookUp);
  service.tool(contract.updateEvent, move);
  service.tool(contract.deleteEvent, cancel);
  service.tool(contract.verifyAddress, verifyAddress);

  service.handle(contract.customerHistory, lookups.history);
  service.handle(contract.changesOnCall, lookups.changesOnCall);
  service.handle(contract.appointmentState, lookups.appointmentState);
  service.handle(contract.countBookings, lookups.countBookings);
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
  service.handle(contract.getFeedLink, feedLink);
  service.handle(contract.resetFeedLink, resetFeedLink);
  service.handle(contract.calendarFeed, serveFeed);

  wireGoogle(service);
}
