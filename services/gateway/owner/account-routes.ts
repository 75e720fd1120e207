import type { FastifyInstance } from 'fastify';
import { type Grant, grantAccess, listAccounts, revokeAccount } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { emailSignIn } from '#libs/contracts/outreach.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { askConsole } from './access.ts';
import { signInUrl } from './session-routes.ts';

/** Users and tokens. They are the admin's alone: an invitation signs in to every site that its account reaches. */
export async function accountRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.addHook('onRequest', async ({ sender }) => {
    if (sender.kind !== 'admin') throw new Failure('forbidden', 'That takes the admin token.');
  });

  for (const kind of ['user', 'token'] as const) {
    app.get(`/api/${kind}s`, () => askConsole(runtime, listAccounts, { kind }));

    app.post<{ Body: Grant }>(`/api/${kind}s`, { bodyLimit: 64 * 1024 }, async (request) => {
      const { secret, ...account } = await askConsole(runtime, grantAccess, { ...request.body, kind });
      if (kind === 'token') return { ...account, token: secret };
      const invitation = { name: account.name, invitation: secret };
      const sent = await askConsole(runtime, emailSignIn, invitation).catch(() => undefined);
      return { ...account, url: signInUrl(runtime, request, secret), emailed: !!sent?.emailed };
    });

    app.delete<{ Params: { name: string } }>(`/api/${kind}s/:name`, ({ params }) =>
      askConsole(runtime, revokeAccount, { kind, name: params.name }),
    );
  }
}
