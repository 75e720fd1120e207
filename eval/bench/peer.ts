import { randomInt, randomUUID } from 'node:crypto';
import { closedLoop, type Shot, type Timing } from './load.ts';
import type { Shots } from './shots.ts';

export interface PeerTimings {
  lookupAlone: Timing;
  lookup: Timing;
  report: Timing;
  mcp: Timing;
}

/** The peer holds 10,000 customers, numbered from (727) 000-0001. */
function peerNumber(): string {
  return `+1727${String(1 + randomInt(10_000)).padStart(7, '0')}`;
}

/** Times the same work on another back end, if `LOOKUP_URL`, `END_OF_CALL_URL`, `MCP_URL` and `TOKEN` name one. */
export async function timePeer(shots: Shots): Promise<PeerTimings | undefined> {
  const { LOOKUP_URL, END_OF_CALL_URL, MCP_URL, TOKEN } = process.env;
  if (!LOOKUP_URL || !END_OF_CALL_URL || !MCP_URL) return undefined;
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const call = (): { id: string; from: string } => ({ id: randomUUID(), from: peerNumber() });
  const many = (count: number, make: (at: number) => Shot): Shot[] =>
    Array.from({ length: count }, (_, at) => make(at));

  const lookup = (): Shot => {
    const { body } = shots.tool(call(), 'client_lookup', { phone_number: peerNumber() }, '');
    return { url: LOOKUP_URL, headers, body, expect: 'Client found' };
  };
  const report = (): Shot => ({ ...shots.report(call()), url: END_OF_CALL_URL, headers });

  async function openSession(): Promise<Shot['headers']> {
    const post = (body: object, sent: Shot['headers']): Promise<Response> =>
      fetch(MCP_URL as string, { method: 'POST', headers: sent, body: JSON.stringify({ jsonrpc: '2.0', ...body }) });
    const params = { protocolVersion: '2025-03-26', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
    const opened = await post({ id: 0, method: 'initialize', params }, headers);
    await opened.text();
    const session = { ...headers, 'mcp-session-id': opened.headers.get('mcp-session-id') ?? '' };
    await (await post({ method: 'notifications/initialized' }, session)).text();
    return session;
  }
  const sessions = await Promise.all(Array.from({ length: 32 }, openSession));
  const mcp = (at: number): Shot => {
    const params = { name: 'client_lookup', arguments: { phone_number: peerNumber() } };
    const body = JSON.stringify({ jsonrpc: '2.0', id: randomUUID(), method: 'tools/call', params });
    return { url: MCP_URL, headers: sessions[at % sessions.length] ?? headers, body, expect: 'Client found' };
  };

  // n8n keeps getting faster for its first 45 seconds under load.
  for (const until = Date.now() + 50_000; Date.now() < until; ) {
    await closedLoop([...many(200, lookup), ...many(30, report), ...many(30, mcp)], 32);
  }
  return {
    lookupAlone: await closedLoop(many(200, lookup), 1),
    lookup: await closedLoop(many(800, lookup), 32),
    report: await closedLoop(many(400, report), 32),
    mcp: await closedLoop(many(400, mcp), 32),
  };
}
