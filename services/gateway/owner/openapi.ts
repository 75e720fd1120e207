import { z } from 'zod';
import { FAILURE_STATUS } from '#libs/contracts/failure.ts';
import { GATEWAY_ROUTES, type GatewayRoute } from '#libs/contracts/gateway.ts';
import { APIS } from '#libs/contracts/registry.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import packageJson from '../../../package.json' with { type: 'json' };
import { SESSION_COOKIE } from './access.ts';

type Schema = z.core.JSONSchema.BaseSchema;

interface Route extends Pick<Api, 'method' | 'path' | 'verb' | 'summary' | 'reply' | 'upload' | 'ownersOnly'> {
  service: string;
  request: z.ZodType;
  security?: object[];
}

const failure = z.object({ error: z.enum(Object.keys(FAILURE_STATUS)), message: z.string() });

const SECURITY = { public: [], session: [{ session: [] }], admin: [{ token: [] }] };

function gatewayRoutes(): Route[] {
  return Object.entries<GatewayRoute>(GATEWAY_ROUTES).map(([route, { access, summary, ...rest }]) => {
    const [method, path] = route.split(' ') as [Route['method'], string];
    const said = access === 'admin' ? `${summary} Admin token only.` : summary;
    return { ...rest, service: 'gateway', method, path, summary: said, security: access && SECURITY[access] };
  });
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

function operationOf({ method, path, upload, request, reply, ...route }: Route): object {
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
