import { StoredMessages } from '#libs/bus/stored.ts';
import * as contract from '#libs/contracts/compliance.ts';
import type { Service } from '#libs/service/service.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { deleteAtVapi } from '#libs/vapi/past-calls.ts';
import { consentsCsv, textConsentsCsv } from './consent/csv.ts';
import { logTextConsent, pageOfConsents, pageOfTextConsents } from './consent/log.ts';
import { honourObjection, noteObjection, objectionJob } from './consent/objections.ts';
import { erasureJob, runErasure } from './erasure/job.ts';
import { preview } from './erasure/preview.ts';
import { pageOfErasures, readErasure, requestErasure } from './erasure/requests.ts';
import { sweep, sweepJob } from './erasure/sweep.ts';
import { exportPerson } from './export.ts';
import { dropParked, pageOfParked, replayParked } from './parked.ts';
import { verify } from './proof/codes.ts';
import { acceptRequest } from './proof/requests.ts';
import { takeReport, vapiDeletionJob } from './reports.ts';
import { applyRetention, deletesWithAge } from './retention.ts';

export async function wire(service: Service): Promise<void> {
  const stored = await StoredMessages.open(service.runtime.bus);

  service.consume(contract.reportFeed, takeReport);
  service.consume(contract.textConsentFeed, logTextConsent);
  service.handle(contract.listConsents, pageOfConsents);
  service.handle(contract.listTextConsents, pageOfTextConsents);
  service.handle(contract.downloadConsents, consentsCsv);
  service.handle(contract.downloadTextConsents, textConsentsCsv);

  service.tool(contract.declineRecording, noteObjection);
  service.job(objectionJob, honourObjection);

  service.tool(contract.verifyCode, verify);
  service.handle(contract.acceptRequest, acceptRequest);

  service.handle(contract.previewCustomerErasure, preview);
  service.handle(contract.previewSomeonesErasure, preview);
  service.handle(contract.eraseCustomer, requestErasure);
  service.handle(contract.eraseSomeone, requestErasure);
  service.handle(contract.listErasures, pageOfErasures);
  service.handle(contract.getErasure, (context, { id }) => readErasure(context, id));
  service.job(erasureJob, (context, { id }) => runErasure(stored, context, id));
  service.job(sweepJob, (context, person) => sweep(stored, context, person));
  service.job(vapiDeletionJob, (context, { call_id }) => deleteAtVapi(context, call_id));

  service.handle(contract.exportCustomer, exportPerson);
  service.handle(contract.exportSomeone, exportPerson);

  service.handle(contract.runRetention, applyRetention);
  service.poll(
    { name: 'retention', task: 'Deleting what is past its retention period', everyMs: HOUR_MS, when: deletesWithAge },
    (context) => applyRetention(context, { dry_run: false }),
  );

  service.handle(contract.listParked, (context, request) => pageOfParked(stored, context, request));
  service.handle(contract.replayParked, (context, { id }) => replayParked(stored, context, id));
  service.handle(contract.dropParked, (context, { id }) => dropParked(stored, context, id));
}
