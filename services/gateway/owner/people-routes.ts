import type { FastifyInstance, FastifyRequest } from 'fastify';
import { ask, type Origin } from '#libs/bus/requests.ts';
import { changePerson, invitePerson, listPeople, type Role, removePerson } from '#libs/contracts/console.ts';
import { emailSignIn } from '#libs/contracts/outreach.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { actorOf, authorize } from './access.ts';
import { signInUrl } from './session-routes.ts';

type Request = FastifyRequest<{ Params: { site: string; name: string }; Body: { name: string; role: Role } }>;

const PEOPLE = '/api/sites/:site/people';
const SMALL = { bodyLimit: 4096 };

/** A site's owners manage its users. The console service decides whom each of them may touch. */
export async function peopleRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const { bus, sites } = runtime;
  const from = ({ params, sender }: Request): Origin => ({
    site: sites.require(params.site).id,
    actor: actorOf(sender),
  });

  app.addHook('onRequest', async ({ sender, params }: Request) =>
    authorize(sender, params.site, { method: 'GET', ownersOnly: true }),
  );

  app.get(PEOPLE, (request: Request) => ask(bus, listPeople, {}, from(request)));

  app.post(PEOPLE, SMALL, async (request: Request) => {
    const { secret, ...person } = await ask(bus, invitePerson, request.body, from(request));
    const mailing = ask(bus, emailSignIn, { name: person.name, invitation: secret }, from(request));
    // The owner is shown the link in any case.
    const { emailed } = await mailing.catch(() => ({ emailed: false }));
    return { ...person, url: signInUrl(runtime, request, secret), emailed };
  });

  app.patch(`${PEOPLE}/:name`, SMALL, (request: Request) =>
    ask(bus, changePerson, { ...request.body, name: request.params.name }, from(request)),
  );

  app.delete(`${PEOPLE}/:name`, (request: Request) => ask(bus, removePerson, request.params, from(request)));
}
