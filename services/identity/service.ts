import * as identity from '#libs/contracts/identity.ts';
import type { Service } from '#libs/service/service.ts';
import { block, pageOfBlocked, unblock } from './blocked-numbers.ts';
import { identifyCaller, identifyPastCaller } from './callers.ts';
import {
  addAddress,
  changeCustomer,
  createCustomer,
  customersAsCsv,
  mergeCustomers,
  oneCustomer,
  pageOfCustomers,
} from './customers.ts';
import { dismissPair, pageOfDuplicates } from './duplicates.ts';
import { bury, describe, erase, exportRecords } from './erasure.ts';
import { importFile, matchPeople } from './moving-in.ts';
import { findContacts } from './sql/customers.ts';
import { addClient, changeClient, lookUpClient } from './tools.ts';

export function wire(service: Service): void {
  service.tool(identity.clientLookup, lookUpClient);
  service.tool(identity.createClient, addClient);
  service.tool(identity.updateClient, changeClient);

  service.handle(identity.whoIsCalling, identifyCaller);
  service.handle(identity.whoCalled, identifyPastCaller);
  service.handle(identity.getContacts, async ({ sql, site }, { ids }) => ({
    contacts: await findContacts(sql, site.id, ids),
  }));
  service.handle(identity.rememberAddress, addAddress);
  service.handle(identity.matchCustomers, matchPeople);

  service.handle(identity.listCustomers, pageOfCustomers);
  service.handle(identity.addCustomer, createCustomer);
  service.handle(identity.getCustomer, oneCustomer);
  service.handle(identity.editCustomer, changeCustomer);
  service.handle(identity.mergeCustomer, mergeCustomers);
  service.handle(identity.listDuplicates, pageOfDuplicates);
  service.handle(identity.dismissDuplicate, dismissPair);
  service.handle(identity.importCustomers, importFile);
  service.handle(identity.downloadCustomers, customersAsCsv);
  service.handle(identity.listBlockedNumbers, pageOfBlocked);
  service.handle(identity.blockNumber, block);
  service.handle(identity.unblockNumber, unblock);

  service.handle(identity.describePerson, describe);
  service.handle(identity.writeTombstones, bury);
  service.handle(identity.erasePerson, erase);
  service.handle(identity.exportPerson, exportRecords);
}
