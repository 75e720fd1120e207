import type { FastifyInstance } from 'fastify';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask } from '#libs/bus/requests.ts';
import type { Answer } from '#libs/contracts/answer.ts';
import type { Call } from '#libs/contracts/call.ts';
import { answerReception } from '#libs/contracts/crm.ts';
import { answerDoor, hangUp } from '#libs/contracts/door.ts';
import { callEnded } from '#libs/contracts/events/shared.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { readCall, readToolCalls, type ToolCall } from '#libs/vapi/messages.ts';
import { readReport } from '#libs/vapi/report.ts';
import { answerWithOffice } from '#libs/vapi/transfer.ts';
import { publicUrlOf } from '../public-url.ts';
import { Admission, type Admitted, type LineRequest } from './admission.ts';
import { credentialsOf } from './credentials.ts';
import { failed, runTool } from './run-tool.ts';

const MAX_TOOL_CALLS = 20;

interface Received extends Admitted {
  message: { type: string; status?: unknown };
  call: Call | undefined;
}

function parseMessage(body: Buffer | undefined): Received['message'] {
  let message: Received['message'] | undefined;
  try {
    message = JSON.parse(String(body))?.message;
  } catch {
    throw new Failure('invalid', 'The body is not valid JSON.');
  }
  if (typeof message?.type !== 'string') throw new Failure('invalid', 'The body has no message.type.');
  return message;
}

function expectCall({ message, call }: Received, type: string): Call {
  if (message.type !== type) throw new Failure('invalid', `This route takes only ${type} messages.`);
  if (!call) throw new Failure('invalid', 'The message has no usable call.id.');
  return call;
}

async function answer(runtime: Runtime, received: Received, publicUrl: string): Promise<Answer> {
  const { site, line } = received;
  const call = expectCall(received, 'assistant-request');
  const server = { url: `${publicUrl}/vapi/${site.id}/${line}`, token: credentialsOf(site, line).tokenFor(call.id) };
  const origin = { site: site.id, call_id: call.id };
  return ask(runtime.bus, line === 'door' ? answerDoor : answerReception, { call, server }, origin).catch((err) => {
    runtime.log.error({ ...origin, err }, 'No assistant could be built, so the call goes to the office');
    return answerWithOffice(site, call);
  });
}

function toVapiResult({ id, name }: ToolCall, { dictate, ...result }: ToolResult): object {
  const message = dictate && {
    type: 'request-complete',
    content: dictate.content,
    endCallAfterSpokenEnabled: dictate.end_call,
  };
  // JSON leaves these two line separators as they are, and a result must be one line.
  return { toolCallId: id, name, result: JSON.stringify(result).replace(/[\u2028\u2029]/g, ' '), message };
}

async function serveTools(runtime: Runtime, received: Received, name: string | undefined): Promise<object> {
  const call = expectCall(received, 'tool-calls');
  const toolCalls = readToolCalls(received.message);
  if (toolCalls.length === 0 || toolCalls.length > MAX_TOOL_CALLS) {
    throw new Failure('invalid', `A request must hold 1 to ${MAX_TOOL_CALLS} tool calls, each with an id.`);
  }
  const tool = TOOLS.find(({ verb, line }) => verb === name && line === received.line);
  const results = toolCalls.map(async (toolCall) => {
    const result =
      tool && toolCall.name === tool.verb
        ? await runTool(runtime, received.site, call, tool, toolCall)
        : failed('invalid', 'That tool is not served here. Use one of your other tools.');
    return toVapiResult(toolCall, result);
  });
  return { results: await Promise.all(results) };
}

/** Anything but 200 makes Vapi send the message again. */
async function acceptReport({ bus, now, log }: Runtime, received: Received): Promise<object> {
  const { site, line, message } = received;
  if (message.type === 'end-of-call-report') {
    const call = expectCall(received, message.type);
    const fields = { site: site.id, id: call.id, call_id: call.id, at: now(), data: readReport(message, call, line) };
    await publish(bus, composeFact(callEnded, fields)).catch((err) => {
      log.error({ site: site.id, call_id: call.id, err }, 'A report could not be stored');
      throw new Failure('unavailable', 'The report could not be stored. Send it again.');
    });
  } else if (line === 'door' && message.type === 'status-update' && message.status === 'ended') {
    const { id } = expectCall(received, message.type);
    await ask(bus, hangUp, { call_id: id }, { site: site.id, call_id: id });
  }
  return { ok: true };
}

export async function vapiRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const admission = new Admission(runtime.sites);

  function receive(request: LineRequest, { callTokens }: { callTokens: boolean }): Received {
    const admitted = admission.admit(request);
    const tokenCall = admitted.access.callId;
    if (tokenCall && !callTokens) throw admission.refuse(request);
    const message = parseMessage(request.body);
    const call = readCall(message);
    if (tokenCall && tokenCall !== call?.id) throw admission.refuse(request);
    return { ...admitted, message, call };
  }

  // Bodies stay bytes until their credential has been checked.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.addHook('onRequest', async (request) => admission.checkHeaders(request as LineRequest));

  app.post('/vapi/:site/:line/answer', async (request: LineRequest) =>
    answer(runtime, receive(request, { callTokens: false }), publicUrlOf(runtime, request)),
  );
  app.post('/vapi/:site/:line/tools/:tool', async (request: LineRequest) =>
    serveTools(runtime, receive(request, { callTokens: true }), request.params.tool),
  );
  app.post('/vapi/:site/:line/report', async (request: LineRequest) =>
    acceptReport(runtime, receive(request, { callTokens: true })),
  );
}
