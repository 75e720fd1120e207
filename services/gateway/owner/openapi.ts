import { z } from 'zod';
import * as accounts from '#libs/contracts/console.ts';
import { FAILURE_STATUS } from '#libs/contracts/failure.ts';
import { nothing, pageOf } from '#libs/contracts/fields.ts';
import { APIS } from '#libs/contracts/registry.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import packageJson from '../../../package.json' with { type: 'json' };
import { SESSION_COOKIE } from './access.ts';

type Schema = z.core.JSONSchema.BaseSchema;

interface Route extends Pick<Api, 'method' | 'path' | 'verb' | 'summary' | 'reply' | 'upload' | 'ownersOnly'> {
  service: string;
  request?: z.ZodType;
  security?: object[];
}

const failure = z.object({ error: z.enum(Object.keys(FAILURE_STATUS)), message: z.string() });

function ownRoute(route: string, verb: string, summary: string, rest: Partial<Route>): Route {
  const [method, path] = route.split(' ') as [Route['method'], string];
  return { service: 'gateway', method, path, verb, summary, reply: nothing, ...rest };
}

function accountRoutes(kind: accounts.AccountKind, summary: string, issued: z.ZodRawShape): Route[] {
  const security = [{ token: [] }];
  const granted = accounts.account.extend(issued);
  return [
    ownRoute(`GET ${kind}s`, `list_${kind}s`, `List the ${kind}s.`, { reply: accounts.listAccounts.reply }),
    ownRoute(`POST ${kind}s`, `add_${kind}`, summary, { request: accounts.grant, reply: granted }),
    ownRoute(`DELETE ${kind}s/:name`, `revoke_${kind}`, `Revoke a ${kind} at once.`, {}),
  ].map((route) => ({ ...route, security, summary: `${route.summary} Admin token only.` }));
}

function gatewayRoutes(): Route[] {
  const security = [{ session: [] }];
  const { signIn, signOut, linkDevice, session, signInLink, siteSummary } = accounts;
  return [
    ownRoute('GET sites', 'list_sites', 'The sites that the sender may reach.', { reply: pageOf(siteSummary) }),
    ownRoute('GET sites/:site/live', 'live', "Server-sent events with each new fact's type.", { reply: rawReply }),
    ownRoute('POST session', 'sign_in', signIn.summary, { request: signIn.request, security: [] }),
    ownRoute('GET session', 'get_session', 'Who is signed in.', { reply: session, security }),
    ownRoute('DELETE session', 'sign_out', signOut.summary, { security }),
    ownRoute('POST session/links', 'link_device', linkDevice.summary, { reply: signInLink, security }),
    ...accountRoutes('user', 'Invite a user, or invite one again.', signInLink.shape),
    ...accountRoutes('token', 'Create an API token. It is shown once.', { token: z.string() }),
  ];
}

/** A schema as it is on the wire, where a `Date` is its ISO 8601 form. */
function toSchema(schema: z.ZodType): Schema {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => {
      const isMoment = zodSchema instanceof z.ZodUnion && zodSchema.options.some((each) => each instanceof z.ZodDate);
      if (!isMoment) return;
      delete jsonSchema.anyOf;
      Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
    },
  });
  return converted;
}

function json(schema: Schema): object {
  return { 'application/json': { schema } };
}

function operationOf({ method, path, upload, request = nothing, reply, ...route }: Route): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => name);
  const { properties = {}, required: needed = [] } = toSchema(request);
  const fields = Object.entries(properties).filter(([name]) => !inPath.includes(name) && name !== 'upload');
  const hasJsonBody = !upload && method !== 'GET' && method !== 'DELETE';
  const required = fields.map(([name]) => name).filter((name) => needed.includes(name));
  const body = upload
    ? { required: true, content: { 'text/csv': { schema: { type: 'string' } } } }
    : {
        required: required.length > 0,
        content: json({ type: 'object', properties: Object.fromEntries(fields), required }),
      };
  return {
    operationId: `${route.service}_${route.verb}`,
    tags: [route.service],
    summary: route.summary,
    description: route.ownersOnly ? 'Viewers may not send this.' : undefined,
    security: route.security,
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
      ...(hasJsonBody ? [] : fields).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: upload || (hasJsonBody && fields.length > 0) ? body : undefined,
    responses: {
      200: { description: 'Done.', content: reply === rawReply ? { '*/*': {} } : json(toSchema(reply)) },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}

/** The owner API in OpenAPI 3.1, from the same declarations that make its routes. */
export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of [...APIS.map((api) => ({ ...api, path: `sites/:site/${api.path}` })), ...gatewayRoutes()]) {
    const path = `/api/${route.path.replace(/:(\w+)/g, '{$1}')}`;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Foyer owner API', version: packageJson.version },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer', description: 'The admin token, or an API token.' },
        session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE, description: 'Changes need X-CSRF-Token too.' },
      },
      responses: { Failure: { description: 'A refusal or a fault.', content: json(toSchema(failure)) } },
    },
  };
}
