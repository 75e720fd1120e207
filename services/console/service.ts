import * as contract from '#libs/contracts/console.ts';
import { seqBefore, toPage } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { grantAccess, revokeAccount } from './accounts.ts';
import { dismissAlert, logAlert } from './alerts.ts';
import { erasePerson, exportPerson } from './person.ts';
import { authenticate, linkDevice, signIn, signOut } from './sessions.ts';
import { selectAccounts } from './sql/accounts.ts';
import { insertAction, selectActions } from './sql/actions.ts';
import { selectAlerts } from './sql/alerts.ts';

export function wire(service: Service): void {
  const { sites } = service.runtime;

  service.handle(contract.grantAccess, (context, request) => grantAccess(context, sites, request));
  service.handle(contract.revokeAccount, (context, request) => revokeAccount(context, sites, request));
  service.handle(contract.listAccounts, async ({ sql }, { kind }) => ({
    items: await selectAccounts(sql, kind),
    next: null,
  }));

  service.handle(contract.authenticate, authenticate);
  service.handle(contract.signIn, signIn);
  service.handle(contract.signOut, signOut);
  service.handle(contract.linkDevice, linkDevice);

  service.consume(contract.actionFeed, ({ sql }, { site, uid, at, data }) =>
    insertAction(sql, site, uid, new Date(at), data),
  );
  service.handle(contract.listActivity, async ({ sql, site }, { limit, after }) =>
    toPage(await selectActions(sql, site.id, seqBefore(after), limit + 1), limit, ({ id }) => id),
  );

  service.consume(contract.alertFeed, logAlert);
  service.handle(contract.listAlerts, async ({ sql, site }, { limit }) => ({
    items: await selectAlerts(sql, site.id, limit),
    next: null,
  }));
  service.handle(contract.dismissAlert, dismissAlert);

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
