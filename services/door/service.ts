import * as contract from '#libs/contracts/door.ts';
import type { Service } from '#libs/service/service.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { answer } from './answer.ts';
import { askTeam, noteNotPosted, readApproval, takeClick, watchApprovals } from './approvals.ts';
import { block, pageOfBlocks, unblock } from './blocks.ts';
import { overdueVisit } from './change-visit.ts';
import { maskSecrets } from './hearing/mask.ts';
import { importVisitors } from './import.ts';
import { expireLog, pageOfLog, readEntry } from './log.ts';
import { addPass, pageOfPasses, readPass, revoke, revokeByMatch } from './passes.ts';
import { erasePerson, exportPerson, visitsOf } from './person.ts';
import { Porter } from './porter.ts';
import { takeReport } from './reports.ts';
import { currentRoster } from './roster.ts';
import { hangUp, resultOf } from './rules/visit.ts';
import { reportConcern } from './safety.ts';
import { endVisitsBefore, findVisit } from './sql/visits.ts';
import { drawNewWord, readStatus, turnDoor } from './status.ts';
import { verify } from './verify.ts';
import { todaysWord } from './words.ts';

export function wire(service: Service): void {
  const porter = new Porter(service);

  service.handle(contract.answerDoor, (context, request) => answer(service, context, request));
  // These tools store no results: each reply follows from the visit.
  service.tool(contract.verifyIdentity, (context, args) => verify(porter, context, args));
  service.tool(contract.requestTeamApproval, (context, args) => askTeam(porter, context, args));
  service.tool(contract.reportSafetyConcern, (context, args) => reportConcern(porter, context, args));
  service.handle(contract.hangUp, (context, { call_id }) =>
    porter.intervene(context, call_id, hangUp).then(() => ({})),
  );
  service.job(overdueVisit, (context, { call_id }) => porter.endOverdue(context, call_id));
  service.consume(contract.reportFeed, (context, { data }) => takeReport(porter, context, data));

  service.handle(contract.listApprovals, watchApprovals);
  service.handle(contract.getApproval, (context, { id }) => readApproval(context, id));
  service.handle(contract.decide, (context, click) => takeClick(porter, context, click));
  service.handle(contract.approvalNotPosted, (context, { id }) => noteNotPosted(porter, context, id).then(() => ({})));

  service.handle(contract.getDoor, readStatus);
  service.handle(contract.switchDoor, turnDoor);
  service.handle(contract.replaceWord, drawNewWord);
  service.handle(contract.createPass, addPass);
  service.handle(contract.listPasses, pageOfPasses);
  service.handle(contract.getPass, (context, { id }) => readPass(context, id));
  service.handle(contract.revokePass, (context, { id }) => revoke(context, id));
  service.handle(contract.revokeMatching, async (context, { match }) => ({
    items: await revokeByMatch(context, match),
  }));
  service.handle(contract.importPasses, importVisitors);
  service.handle(contract.listBlocks, pageOfBlocks);
  service.handle(contract.addBlock, block);
  service.handle(contract.removeBlock, (context, { id }) => unblock(context, id));
  service.handle(contract.listDoorLog, pageOfLog);
  service.handle(contract.getLogEntry, (context, { id }) => readEntry(context, id));

  service.handle(contract.doorGreeting, async ({ sql, site }, { call_id }) => ({
    greeting: (await findVisit(sql, site.id, call_id))?.greeting ?? null,
  }));
  service.handle(contract.visitOutcome, async ({ sql, site }, { call_id }) => {
    const visit = await findVisit(sql, site.id, call_id);
    return { decision: visit ? resultOf(visit) : null };
  });
  service.handle(contract.maskPasses, async (context, { texts }) => {
    const { passes } = await currentRoster(context);
    return { texts: texts.map((text) => maskSecrets(text, passes)) };
  });
  service.handle(contract.findVisits, async (context, person) => ({
    call_ids: (await visitsOf(context, person)).map(({ call_id }) => call_id),
  }));
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
  service.handle(contract.expireDoorLog, async (context, { before, dry_run }) => ({
    count: await expireLog(context, new Date(before), dry_run),
  }));

  service.poll({ name: 'word-of-the-day', everyMs: 60_000, when: (site) => !!site.door }, todaysWord);
  service.poll({ name: 'lost-hang-ups', everyMs: HOUR_MS, when: (site) => !!site.door }, ({ sql, site, now }) =>
    endVisitsBefore(sql, site.id, new Date(now.getTime() - HOUR_MS)),
  );
}
