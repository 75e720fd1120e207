import * as contract from '#libs/contracts/compliance.ts';
import type { Service } from '#libs/service/service.ts';
import { logConsent, logTextConsent, pageOfConsents, pageOfTextConsents } from './consent-log.ts';

export function wire(service: Service): void {
  service.consume(contract.reportsToLog, (context, fact) => logConsent(context, fact.data));
  service.consume(contract.textConsentsToLog, logTextConsent);
  service.handle(contract.listConsents, pageOfConsents);
  service.handle(contract.listTextConsents, pageOfTextConsents);
}
