import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { Phrases } from '#libs/language/languages.ts';
import { type Call, call } from './call.ts';
import type { Line } from './fields.ts';
import type { ServiceName } from './service-names.ts';

/** A request and its reply, declared once. Clients, handlers, routes and tool definitions derive from it. */
export interface Rpc<Request extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType> {
  kind: 'rpc' | 'tool' | 'api' | 'hook';
  service: ServiceName;
  verb: string;
  subject: string;
  summary: string;
  request: Request;
  reply: Reply;
  timeoutMs: number;
  /** The services that may send it, from which each one's NATS permissions follow. */
  callers: ServiceName[];
}

interface RpcOptions<Request, Reply> {
  summary: string;
  request: Request;
  reply: Reply;
  timeoutMs?: number;
}

/** A request between services. */
export function defineRpc<Request extends z.ZodType, Reply extends z.ZodType>(
  service: ServiceName,
  verb: string,
  options: RpcOptions<Request, Reply> & { callers: ServiceName[] },
): Rpc<Request, Reply> {
  return { kind: 'rpc', service, verb, subject: `rpc.${service}.${verb}`, timeoutMs: 4000, ...options };
}

const toolResult = z.object({
  /** What the model should do next. With `say`, write it to hold whether Vapi or the model speaks. */
  instruction: z.string(),
  error: z.literal(true).optional(),
  /** Words for the caller. Vapi speaks them, unless the model has more to do: then the instruction carries them. */
  say: z.string().optional(),
  /** The call ends once `say` has been spoken. */
  end_call: z.literal(true).optional(),
});
export type ToolResult = z.infer<typeof toolResult> & { status: string };

export interface ToolRequest<Args> {
  call: Call;
  tool_call_id: string;
  /** The language that the caller is speaking, where the model has said. */
  language?: string;
  args: Args;
}

interface ToolTraits {
  line: Line;
  /** A writing tool stores its result, so the gateway may ask again when the outcome is unknown. */
  writes: boolean;
  /** What the model is told when the tool cannot be served. */
  unavailable: string;
  /** Its result may have words to `say`, so the model may also send `more` and `language`. */
  speaks?: boolean;
  /** The site's own values for some arguments. The model is not offered an argument that has none. */
  choices?: (site: Site) => Record<string, string[]>;
  /** Leave out to offer the tool at every site. */
  offered?: (site: Site) => boolean;
  /** What Vapi says while a slow tool runs. */
  holdingMessage?: (phrases: Phrases) => string;
}

export interface Tool<Args extends z.ZodObject = z.ZodObject, Result extends ToolResult = ToolResult>
  extends Rpc<z.ZodType<ToolRequest<z.output<Args>>, ToolRequest<unknown>>, z.ZodType<Result, Result>>,
    ToolTraits {
  kind: 'tool';
  args: Args;
}

const UNAVAILABLE: Record<Line, string> = {
  reception:
    'Apologise: that did not work just now. Offer to have someone call back, and use request_callback if they agree.',
  door: 'Say that you will put them through to the office, then use transferCall.',
};

/** A tool that the model calls by its verb. `summary` and the arguments' descriptions are what the model reads. */
export function defineTool<Args extends z.ZodObject, Result extends z.ZodObject<{ status: z.ZodType<string> }>>(
  service: ServiceName,
  verb: string,
  options: { summary: string; line: Line; args: Args; result: Result; timeoutMs?: number } & Partial<ToolTraits>,
): Tool<Args, z.output<Result> & ToolResult> {
  const { result, ...traits } = options;
  const request = z.object({ call, tool_call_id: z.string(), language: z.string().optional(), args: options.args });
  const reply = toolResult.extend(result.shape);
  const rpc = defineRpc(service, verb, { summary: options.summary, callers: ['gateway'], request, reply });
  const tool = { ...rpc, writes: false, unavailable: UNAVAILABLE[options.line], ...traits, kind: 'tool' };
  return tool as unknown as Tool<Args, z.output<Result> & ToolResult>;
}

interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
}

interface ApiTraits extends Route {
  /** The body is a file: the request's `upload` names its bytes on the bus. */
  upload?: boolean;
  /** Viewers may send any GET, unless this is set. */
  ownersOnly?: boolean;
  /** A GET that hands out a voice or a secret, and is logged as every download of a file is. */
  discloses?: boolean;
}

export interface Api<Request extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType>
  extends Rpc<Request, Reply>,
    ApiTraits {
  kind: 'api';
}

/** An owner API route under `/api/sites/<site>/`. Its request is the query, the JSON body and the path's parameters. */
export function defineApi<
  Request extends z.ZodType,
  Reply extends z.ZodType,
  Method extends Route['method'],
  Path extends string,
>(
  service: ServiceName,
  verb: string,
  options: RpcOptions<Request, Reply> & ApiTraits & { method: Method; path: Path; callers?: ServiceName[] },
): Api<Request, Reply> & { method: Method; path: Path } {
  const callers: ServiceName[] = ['gateway', ...(options.callers ?? [])];
  return { ...options, ...defineRpc(service, verb, { timeoutMs: 10_000, ...options, callers }), kind: 'api' };
}

/** A reply that the gateway passes on as it is: a small `body`, or `bytes` that it pulls over the bus. */
export const rawReply = z.object({
  status: z.number().default(200),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().optional(),
  bytes: z.string().optional(),
});
export type RawReply = z.input<typeof rawReply>;

const rawRequest = z.object({
  /** The public URL, with its query. */
  url: z.string(),
  params: z.record(z.string(), z.string()),
  headers: z.record(z.string(), z.string()),
  body: z.string(),
});
export type RawRequest = z.infer<typeof rawRequest>;

export interface Hook extends Rpc<typeof rawRequest, typeof rawReply>, Route {
  kind: 'hook';
}

/** A public route, with `:site` in its path, whose owner verifies the request: a vendor's webhook or a signed link. */
export function defineHook(
  service: ServiceName,
  verb: string,
  options: Route & { summary: string; timeoutMs?: number },
): Hook {
  const rpc = defineRpc(service, verb, { ...options, callers: ['gateway'], request: rawRequest, reply: rawReply });
  return { ...options, ...rpc, kind: 'hook' };
}
