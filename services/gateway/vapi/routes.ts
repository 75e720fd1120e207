import type { FastifyInstance } from 'fastify';
import { callId } from '#libs/contracts/fields.ts';
import { comingFirst } from '#libs/service/give-way.ts';
import type { Gateway } from '../gateway.ts';
import { publicUrlOf } from '../public-url.ts';
import { Admission, type Admitted, type LineRequest } from './admission.ts';
import { answer } from './answer.ts';
import { type Received, readMessage } from './receive.ts';
import { acceptReport } from './report.ts';
import { serveTools } from './tools.ts';

export async function vapiRoutes(app: FastifyInstance, gateway: Gateway): Promise<void> {
  const admission = new Admission(gateway.sites);
  let mcp: Promise<typeof import('./mcp.ts')> | undefined;

  function admitToCall(request: LineRequest): Admitted {
    const admitted = admission.admit(request);
    if (admitted.access.scope === 'number') throw admission.refuse(request);
    return admitted;
  }

  function receive(request: LineRequest): Received {
    const received = readMessage(admitToCall(request), request.body);
    const { access, call } = received;
    if (access.scope === 'call' && access.callId !== call?.id) throw admission.refuse(request);
    return received;
  }

  // Bodies stay bytes until their credential has been checked.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.addHook('onRequest', async (request) => admission.checkHeaders(request as LineRequest));

  app.post('/vapi/:site/:line/answer', async (request: LineRequest) => {
    const admitted = admission.admit(request);
    if (!['line', 'number'].includes(admitted.access.scope)) throw admission.refuse(request);
    return comingFirst(answer(gateway, readMessage(admitted, request.body), publicUrlOf(gateway, request)));
  });

  app.post('/vapi/:site/:line/tools/:tool', async (request: LineRequest) =>
    comingFirst(serveTools(gateway, receive(request), request.params.tool)),
  );

  app.post('/vapi/:site/:line/report', async (request: LineRequest) => acceptReport(gateway, receive(request)));

  app.all('/vapi/:site/:line/mcp', async (request: LineRequest, reply) => {
    const admitted = admitToCall(request);
    if (admitted.line !== 'reception') return reply.callNotFound();
    if (request.method !== 'POST') return reply.code(405).header('allow', 'POST').send();
    const { access } = admitted;
    const { headers } = request;
    const named = callId.safeParse(headers['x-call-id'] ?? headers['x-session-id'] ?? headers['x-chat-id']).data;
    if (access.scope === 'call' && named && named !== access.callId) throw admission.refuse(request);
    // The SDK is large, so it loads only where MCP is used.
    mcp ??= import('./mcp.ts');
    const id = access.scope === 'call' ? access.callId : named;
    const isChatTurn = access.scope !== 'call' && !headers['x-call-id'] && !headers['x-session-id'];
    return (await mcp).serveMcp(gateway, admitted, id ? { id, isChatTurn } : undefined, request, reply);
  });
}
