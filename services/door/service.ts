import * as door from '#libs/contracts/door.ts';
import type { Service } from '#libs/service/service.ts';
import { answer } from './answer.ts';
import { askTeam, noteNotPosted, readApproval, takeClick, watchApprovals } from './approvals.ts';
import { block, pageBlocks, unblock } from './blocks.ts';
import { overdueVisit } from './change-visit.ts';
import { maskSecrets } from './hearing/mask.ts';
import { importVisitors } from './import.ts';
import { expireLog, pageLog, readEntry } from './log.ts';
import { addPass, pagePasses, readPass, revoke, revokeByMatch } from './passes.ts';
import { eraseVisitor, exportVisitor, visitsOf } from './person.ts';
import { Porter } from './porter.ts';
import { takeReport } from './reports.ts';
import { currentRoster } from './roster.ts';
import { hangUp, resultOf } from './rules/visit.ts';
import { reportConcern } from './safety.ts';
import { endVisitsBefore, findVisit } from './sql/visits.ts';
import { drawNewWord, readStatus, turnDoor } from './status.ts';
import { verify } from './verify.ts';
import { todaysWord } from './words.ts';

const HOUR_MS = 3_600_000;

export function wire(service: Service): void {
  const porter = new Porter(service);

  service.handle(door.answerDoor, (context, request) => answer(service, context, request));
  // These tools store no results: each reply follows from the visit.
  service.tool(door.verifyIdentity, (context, args) => verify(porter, context, args));
  service.tool(door.requestTeamApproval, (context, args) => askTeam(porter, context, args));
  service.tool(door.reportSafetyConcern, (context, args) => reportConcern(porter, context, args));
  service.handle(door.hangUp, (context, { call_id }) => porter.intervene(context, call_id, hangUp).then(() => ({})));
  service.job(overdueVisit, (context, { call_id }) => porter.endOverdue(context, call_id));
  service.consume(door.doorReports, (context, { data }) => takeReport(porter, context, data));

  service.handle(door.listApprovals, watchApprovals);
  service.handle(door.getApproval, (context, { id }) => readApproval(context, id));
  service.handle(door.decide, (context, click) => takeClick(porter, context, click));
  service.handle(door.approvalNotPosted, (context, { id }) => noteNotPosted(porter, context, id).then(() => ({})));

  service.handle(door.getDoor, readStatus);
  service.handle(door.switchDoor, turnDoor);
  service.handle(door.replaceWord, drawNewWord);
  service.handle(door.createPass, addPass);
  service.handle(door.listPasses, pagePasses);
  service.handle(door.getPass, (context, { id }) => readPass(context, id));
  service.handle(door.revokePass, (context, { id }) => revoke(context, id));
  service.handle(door.revokeMatching, async (context, { match }) => ({ items: await revokeByMatch(context, match) }));
  service.handle(door.importPasses, importVisitors);
  service.handle(door.listBlocks, pageBlocks);
  service.handle(door.addBlock, block);
  service.handle(door.removeBlock, (context, { id }) => unblock(context, id));
  service.handle(door.listDoorLog, pageLog);
  service.handle(door.getLogEntry, (context, { id }) => readEntry(context, id));

  service.handle(door.doorGreeting, async ({ sql, site }, { call_id }) => ({
    greeting: (await findVisit(sql, site.id, call_id))?.greeting ?? null,
  }));
  service.handle(door.visitOutcome, async ({ sql, site }, { call_id }) => {
    const visit = await findVisit(sql, site.id, call_id);
    return { decision: visit ? resultOf(visit) : null };
  });
  service.handle(door.maskPasses, async (context, { texts }) => {
    const { passes } = await currentRoster(context);
    return { texts: texts.map((text) => maskSecrets(text, passes)) };
  });
  service.handle(door.findVisits, async (context, person) => ({
    call_ids: (await visitsOf(context, person)).map(({ call_id }) => call_id),
  }));
  service.handle(door.erasePerson, eraseVisitor);
  service.handle(door.exportPerson, exportVisitor);
  service.handle(door.expireDoorLog, async (context, { before, dry_run }) => ({
    count: await expireLog(context, new Date(before), dry_run),
  }));

  service.poll({ name: 'word-of-the-day', everyMs: 60_000, when: (site) => !!site.door }, todaysWord);
  service.poll({ name: 'lost-hang-ups', everyMs: HOUR_MS, when: (site) => !!site.door }, ({ sql, site, now }) =>
    endVisitsBefore(sql, site.id, new Date(now.getTime() - HOUR_MS)),
  );
}
