import * as contract from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { seqBefore, toPage } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { grantAccess, revokeAccount } from './accounts.ts';
import { erasePerson, exportPerson } from './person.ts';
import { authenticate, linkDevice, signIn, signOut } from './sessions.ts';
import { selectAccounts } from './sql/accounts.ts';
import { insertAction, selectActions } from './sql/actions.ts';
import { clearAlert, clearStillTrying, foldAlert, selectAlerts } from './sql/alerts.ts';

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

  service.consume(contract.alertFeed, async ({ sql }, fact) => {
    const { step, message } = fact.data;
    // Failing to store an alert raises one, which would fail and raise the next.
    if (step === contract.alertFeed.name) return;
    // Parked work has a list of its own, and is no longer being tried.
    await (message.startsWith('Parked:') ? clearStillTrying(sql, fact) : foldAlert(sql, fact));
  });
  service.handle(contract.listAlerts, async ({ sql, site }, { limit }) => ({
    items: await selectAlerts(sql, site.id, limit),
    next: null,
  }));
  service.handle(contract.dismissAlert, async ({ sql, site }, { id }) => {
    if (!(await clearAlert(sql, site.id, id))) throw new Failure('not_found', 'There is no such alert.');
    return {};
  });

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
