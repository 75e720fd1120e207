import type { Site } from '#libs/config/site.ts';
import * as contract from '#libs/contracts/door.ts';
import { importProgress, importReport } from '#libs/import/report.ts';
import { followingMerges } from '#libs/service/merges.ts';
import type { Service } from '#libs/service/service.ts';
import { HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { answer } from './answer.ts';
import { alignComingAppointments, takeAppointment, takeBooked } from './appointments.ts';
import { askTeam, noteNotPosted, readApproval, takeClick, watchApprovals } from './approvals.ts';
import { block, pageOfBlocks, unblock } from './blocks.ts';
import { overdueVisitJob } from './change-visit.ts';
import { importVisitors } from './import.ts';
import { expireLog, pageOfLog, readEntry, readGreetings, readOutcome } from './log.ts';
import { addPass, pageOfPasses, readPass, restore, revoke, revokeByMatch } from './passes.ts';
import { erasePerson, exportPerson, findCallIds } from './person.ts';
import { writePinMessage } from './pin-message.ts';
import { endLostCalls, takeHangUp, takeReport } from './reports.ts';
import { maskTexts } from './roster.ts';
import { reportConcern } from './safety.ts';
import { moveCustomer } from './sql/appointments.ts';
import { setApproverHours } from './sql/doors.ts';
import { drawNewWord, liftLockout, readStatus, turnDoor } from './status.ts';
import { verify } from './verify.ts';
import { VisitRunner } from './visit-runner.ts';
import { todaysWord } from './words.ts';

function hasDoor({ door }: Site): boolean {
  return door !== undefined;
}

function hasBothLines({ door, reception }: Site): boolean {
  return door !== undefined && reception !== undefined;
}

export function wire(service: Service): void {
  const runner = new VisitRunner(service);

  service.handle(contract.answerDoor, (context, request) => answer(service, context, request));
  // These tools store no results: each reply follows from the visit.
  service.tool(contract.verifyIdentity, (context, args) => verify(runner, context, args));
  service.tool(contract.requestTeamApproval, (context, args) => askTeam(runner, context, args));
  service.tool(contract.reportSafetyConcern, (context, args) => reportConcern(runner, context, args));
  service.handle(contract.hangUp, (context, { call_id }) => takeHangUp(runner, context, call_id));
  service.job(overdueVisitJob, (context, { call_id }) => runner.endOverdue(context, call_id));
  service.consume(contract.reportFeed, (context, { data }) => takeReport(runner, context, data));

  service.handle(contract.listApprovals, watchApprovals);
  service.handle(contract.getApproval, (context, { id }) => readApproval(context, id));
  service.handle(contract.decide, (context, click) => takeClick(runner, context, click));
  service.handle(contract.approvalNotPosted, (context, { id }) => noteNotPosted(runner, context, id));
  service.handle(contract.setApprovers, ({ sql, site }, { hours }) => setApproverHours(sql, site.id, hours));

  service.handle(contract.getDoor, readStatus);
  service.handle(contract.switchDoor, turnDoor);
  service.handle(contract.liftLockout, liftLockout);
  service.handle(contract.replaceWord, drawNewWord);
  service.handle(contract.createPass, addPass);
  service.handle(contract.listPasses, pageOfPasses);
  service.handle(contract.getPass, (context, { id }) => readPass(context, id));
  service.handle(contract.revokePass, (context, { id }) => revoke(context, id));
  service.handle(contract.restorePass, (context, { id }) => restore(context, id));
  service.handle(contract.pinMessage, writePinMessage);
  service.handle(contract.revokeMatching, revokeByMatch);
  service.handle(contract.importPasses, importVisitors);
  service.handle(contract.importProgress, importProgress);
  service.handle(contract.importReport, importReport);
  service.handle(contract.listBlocks, pageOfBlocks);
  service.handle(contract.addBlock, block);
  service.handle(contract.removeBlock, (context, { id }) => unblock(context, id));
  service.handle(contract.listDoorLog, pageOfLog);
  service.handle(contract.getLogEntry, (context, { id }) => readEntry(context, id));

  service.handle(contract.doorGreeting, readGreetings);
  service.handle(contract.visitOutcome, readOutcome);
  service.handle(contract.maskPasses, maskTexts);
  service.handle(contract.findVisits, findCallIds);
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
  service.handle(contract.expireDoorLog, expireLog);

  service.handle(contract.noteAppointments, takeBooked);
  service.consume(contract.appointmentFeed, takeAppointment);
  service.consume(
    contract.mergeFeed,
    followingMerges(({ site }, { sql }, from, into) => moveCustomer(sql, site.id, from, into)),
  );
  service.poll({ name: 'appointment-passes', everyMs: MINUTE_MS, when: hasBothLines }, alignComingAppointments);

  service.poll({ name: 'word-of-the-day', everyMs: MINUTE_MS, when: hasDoor }, todaysWord);
  service.poll({ name: 'lost-hang-ups', everyMs: HOUR_MS, when: hasDoor }, endLostCalls);
}
