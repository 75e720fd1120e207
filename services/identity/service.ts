import * as contract from '#libs/contracts/identity.ts';
import { importProgress, importReport } from '#libs/import/report.ts';
import type { Service } from '#libs/service/service.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { block, pageOfBlocked, unblock } from './blocked-numbers.ts';
import { actFor, identifyCaller, identifyPastCallers } from './callers.ts';
import { checkCode, issueCode, pruneCodes } from './codes.ts';
import {
  addAddress,
  changeCustomer,
  createCustomer,
  mergeCustomers,
  oneCustomer,
  pageOfCustomers,
} from './customers.ts';
import { customersAsCsv } from './customers-csv.ts';
import { dismissPair, pageOfDuplicates } from './duplicates.ts';
import { pageOfHistory, undoChange } from './history.ts';
import { importCustomers } from './import/customers.ts';
import { discardDrafts, matchPeople } from './import/match.ts';
import { languageOfCall, pruneCallLanguages } from './language.ts';
import { describe, erasePerson, exportPerson, writeTombstones } from './person.ts';
import {
  oneRequest,
  pageOfRequests,
  raiseForCalendar,
  reopenRequest,
  requestsBefore,
  settleRequest,
} from './requests.ts';
import { findContacts, findKeptId } from './sql/customers.ts';
import { addClient, changeClient, lookUpClient } from './tools.ts';

export function wire(service: Service): void {
  service.tool(contract.clientLookup, lookUpClient);
  service.tool(contract.createClient, addClient);
  service.tool(contract.updateClient, changeClient);

  service.handle(contract.whoIsCalling, identifyCaller);
  service.handle(contract.actFor, actFor);
  service.handle(contract.callLanguage, languageOfCall);
  service.poll({ name: 'languages', everyMs: DAY_MS }, pruneCallLanguages);
  service.handle(contract.whoCalled, identifyPastCallers);
  service.handle(contract.getContacts, async ({ sql, site }, { ids }) => ({
    contacts: await findContacts(sql, site.id, ids),
  }));
  service.handle(contract.keptId, ({ sql }, { id }) => findKeptId(sql, id));
  service.handle(contract.rememberAddress, addAddress);
  service.handle(contract.matchCustomers, matchPeople);
  service.handle(contract.discardDrafts, discardDrafts);

  service.handle(contract.issueCode, issueCode);
  service.handle(contract.checkCode, checkCode);
  service.poll({ name: 'codes', everyMs: DAY_MS }, pruneCodes);

  service.handle(contract.raiseRequest, raiseForCalendar);
  service.handle(contract.listRequests, pageOfRequests);
  service.handle(contract.requestsBefore, requestsBefore);
  service.handle(contract.reopenRequest, reopenRequest);
  service.handle(contract.getRequest, oneRequest);
  service.handle(contract.grantRequest, (context, { id, by_code }) =>
    settleRequest(context, id, 'accepted', { by_code }),
  );
  service.handle(contract.declineRequest, (context, { id }) => settleRequest(context, id, 'declined'));

  service.handle(contract.listCustomers, pageOfCustomers);
  service.handle(contract.addCustomer, createCustomer);
  service.handle(contract.getCustomer, oneCustomer);
  service.handle(contract.editCustomer, changeCustomer);
  service.handle(contract.listCustomerChanges, pageOfHistory);
  service.handle(contract.undoCustomerChange, undoChange);
  service.handle(contract.mergeCustomer, mergeCustomers);
  service.handle(contract.listDuplicates, pageOfDuplicates);
  service.handle(contract.dismissDuplicate, dismissPair);
  service.handle(contract.importCustomers, importCustomers);
  service.handle(contract.importProgress, importProgress);
  service.handle(contract.importReport, importReport);
  service.handle(contract.downloadCustomers, customersAsCsv);
  service.handle(contract.listBlockedNumbers, pageOfBlocked);
  service.handle(contract.blockNumber, block);
  service.handle(contract.unblockNumber, unblock);

  service.handle(contract.describePerson, describe);
  service.handle(contract.writeTombstones, writeTombstones);
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
