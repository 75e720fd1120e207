import * as contract from '#libs/contracts/console.ts';
import type { Service } from '#libs/service/service.ts';
import { grantAccess, listAccounts, revokeAccount } from './accounts.ts';
import { logAction, pageOfActivity } from './activity.ts';
import { dismissAlert, listAlerts, logAlert, restoreAlert } from './alerts.ts';
import { changePerson, invitePerson, listPeople, removePerson } from './people.ts';
import { erasePerson, exportPerson } from './person.ts';
import { wirePush } from './push/wire.ts';
import { authenticate, linkByEmail, linkDevice, signIn, signOut } from './sessions.ts';

export function wire(service: Service): void {
  const { sites } = service.runtime;

  service.handle(contract.grantAccess, (context, request) => grantAccess(context, sites, request));
  service.handle(contract.revokeAccount, (context, request) => revokeAccount(context, sites, request));
  service.handle(contract.listAccounts, listAccounts);

  service.handle(contract.listPeople, listPeople);
  service.handle(contract.invitePerson, (context, request) => invitePerson(context, sites, request));
  service.handle(contract.changePerson, (context, request) => changePerson(context, sites, request));
  service.handle(contract.removePerson, (context, request) => removePerson(context, sites, request));

  service.handle(contract.authenticate, authenticate);
  service.handle(contract.signIn, signIn);
  service.handle(contract.signOut, signOut);
  service.handle(contract.linkDevice, linkDevice);
  service.handle(contract.linkByEmail, linkByEmail);

  service.consume(contract.actionFeed, logAction);
  service.handle(contract.listActivity, pageOfActivity);

  service.consume(contract.alertFeed, logAlert);
  service.handle(contract.listAlerts, listAlerts);
  service.handle(contract.dismissAlert, dismissAlert);
  service.handle(contract.restoreAlert, restoreAlert);

  wirePush(service);

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
