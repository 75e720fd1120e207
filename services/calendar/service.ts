import * as contract from '#libs/contracts/calendar.ts';
import { importProgress, importReport } from '#libs/import/report.ts';
import { followingMerges } from '#libs/service/merges.ts';
import type { Service } from '#libs/service/service.ts';
import { moveCustomer } from './customers.ts';
import { wireGoogle } from './google/wire.ts';
import { importJobs } from './import/import.ts';
import * as lookups from './lookups.ts';
import * as appointments from './owner/appointments.ts';
import * as conflicts from './owner/conflicts.ts';
import { feedLink, resetFeedLink, serveFeed } from './owner/feed.ts';
import { history, undo } from './owner/history.ts';
import { reviewJob } from './owner/review-job.ts';
import * as schedule from './owner/schedule.ts';
import * as series from './owner/series.ts';
import { erasePerson, exportPerson, previewErasure } from './person.ts';
import { tellDoor } from './tell-door.ts';
import { book } from './tools/book-event.ts';
import { cancel, makeHeldChange, move } from './tools/change-event.ts';
import { offerTimes } from './tools/check-availability.ts';
import { lookUp } from './tools/event-lookup.ts';
import { verifyAddress } from './tools/verify-address.ts';
import { keepUp } from './upkeep.ts';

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
  service.handle(contract.laterVisits, lookups.laterVisits);
  service.handle(contract.countBookings, lookups.countBookings);
  service.handle(contract.attachMessage, lookups.attachMessage);
  service.handle(contract.makeRequestedChange, makeHeldChange);
  service.handle(contract.listStranded, conflicts.listStranded);
  service.handle(contract.previewErasure, previewErasure);
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
  service.consume(contract.mergeFeed, followingMerges(moveCustomer));

  service.handle(contract.listAppointments, appointments.list);
  service.handle(contract.getAppointment, appointments.show);
  service.handle(contract.bookAppointment, appointments.book);
  service.handle(contract.moveAppointment, appointments.move);
  service.handle(contract.cancelAppointment, appointments.cancel);
  service.handle(contract.markAppointment, appointments.mark);
  service.handle(contract.editAppointment, appointments.edit);
  service.handle(contract.keepAppointment, appointments.keep);
  service.handle(contract.appointmentHistory, history);
  service.handle(contract.undoChange, undo);
  service.handle(contract.listConflicts, conflicts.listConflicts);
  service.handle(contract.listSeries, series.list);
  service.handle(contract.getSeries, series.show);
  service.handle(contract.pauseSeries, series.pause);
  service.handle(contract.resumeSeries, series.resume);
  service.handle(contract.checkBooking, schedule.check);
  service.handle(contract.importAppointments, importJobs);
  service.handle(contract.importProgress, importProgress);
  service.handle(contract.importReport, importReport);
  service.handle(contract.getBookingRules, schedule.rules);
  service.handle(contract.listSlots, schedule.slots);
  service.handle(contract.listTimeOff, schedule.listTimeOff);
  service.handle(contract.addTimeOff, schedule.addTimeOff);
  service.handle(contract.removeTimeOff, schedule.removeTimeOff);
  service.handle(contract.getFeedLink, feedLink);
  service.handle(contract.resetFeedLink, resetFeedLink);
  service.handle(contract.calendarFeed, serveFeed);

  service.poll(
    { name: 'upkeep', task: 'Listing standing visits', everyMs: 15_000, when: (site) => !!site.reception },
    keepUp,
  );
  service.poll(
    { name: 'tell-door', everyMs: 60_000, when: (site) => !!site.reception && !!site.door?.appointment_passes },
    tellDoor,
  );
  service.consume(contract.settingsFeed, conflicts.followSettingsChange);
  service.job(reviewJob, conflicts.reviewStranded);
  wireGoogle(service);
}
