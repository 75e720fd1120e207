import { randomInt, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Running } from '#infra/data-folder.ts';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { readSite } from '#libs/config/read-site.ts';
import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';
import { fire, type Shot } from './load.ts';

export const SECRET = 'the-benchmark-secret';
export const CALLBOX = '+17275550111';

export interface BenchCall {
  id: string;
  from: string;
}

export function pick<Item>(items: readonly Item[]): Item {
  return items[randomInt(items.length)] as Item;
}

export function phoneOf(customer: number): string {
  return `+1727${2_000_000 + customer}`;
}

const TOPICS = ['lawn', 'hedge', 'sprinkler', 'palm', 'mulch', 'invoice', 'drainage', 'patio', 'weeds', 'sod'];

export function conversation(turns: number): { role: string; message: string; secondsFromStart: number }[] {
  return Array.from({ length: turns }, (_, at) => ({
    role: at % 2 ? 'user' : 'bot',
    message: `About the ${pick(TOPICS)} at ${randomInt(999)} Main Street, would Tuesday at nine in the morning suit?`,
    secondsFromStart: at * 6,
  }));
}

// Vapi sends the history so far with every tool call. This makes a body of about 6 KB.
const HISTORY = { messages: conversation(44) };

/** Builds the requests that Vapi and the owner send to one site. */
export class Shots {
  readonly site: string;
  readonly customers: number;
  readonly passes: number;
  readonly #running: Running;
  readonly #vapi: FakeVapi;
  readonly #file: Site;

  constructor(running: Running, vapi: FakeVapi, site: string, customers: number) {
    this.#running = running;
    this.#vapi = vapi;
    this.#file = readSite(join(running.sites_dir, site), { env: {}, services: [] });
    this.site = site;
    this.customers = customers;
    this.passes = customers / 20;
  }

  /** A new call from a customer drawn at random. */
  known(): BenchCall {
    return { id: randomUUID(), from: phoneOf(randomInt(this.customers)) };
  }

  stranger(): BenchCall {
    return { id: randomUUID(), from: `+1813${randomInt(2_000_000, 9_999_999)}` };
  }

  visitor(): BenchCall {
    return { id: randomUUID(), from: CALLBOX };
  }

  answer(call: BenchCall): Shot {
    return this.#message(call, 'answer', { type: 'assistant-request' }, '"firstMessage"');
  }

  /** `status` may be several, joined by `|`. */
  tool(call: BenchCall, name: string, args: object, status: string): Shot {
    const toolCallList = [{ id: randomUUID(), type: 'function', function: { name, arguments: args } }];
    return this.#message(
      call,
      `tools/${name}`,
      { type: 'tool-calls', toolCallList, artifact: HISTORY },
      statusIs(status),
    );
  }

  /** Sends a tool call now, and gives its result. */
  async result<Result>(...tool: Parameters<Shots['tool']>): Promise<Result> {
    return JSON.parse(JSON.parse(await fire(this.tool(...tool))).results[0].result);
  }

  mcp(call: BenchCall, name: string, status: string): Shot {
    const { url, headers } = this.#message(call, 'mcp', {}, '');
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: {} } });
    return {
      url,
      headers: { ...headers, accept: 'application/json, text/event-stream', 'x-call-id': call.id },
      body,
      expect: statusIs(status),
    };
  }

  report(call: BenchCall): Shot {
    const messages = conversation(20);
    const outputs = { summary: `Asked about ${pick(TOPICS)}.`, category: 'booking', sentiment: 'positive' };
    const report = {
      type: 'end-of-call-report',
      endedReason: 'customer-ended-call',
      startedAt: new Date(Date.now() - 120_000),
      endedAt: new Date(),
      cost: 0.31,
      assistant: { firstMessage: 'This is Sophie, an AI assistant. This call may be recorded.' },
      analysis: {},
      artifact: {
        messages,
        transcript: messages.map(({ role, message }) => `${role}: ${message}`).join('\n'),
        structuredOutputs: Object.fromEntries(
          Object.entries(outputs).map(([name, result]) => [name, { name, result }]),
        ),
      },
    };
    return this.#message(call, 'report', report, '"ok":true');
  }

  /** A string is sent as a CSV file, and an object as JSON. */
  api(method: string, path: string, expect: Shot['expect'], body?: object | string): Shot {
    const isFile = typeof body === 'string' || Buffer.isBuffer(body);
    const type: Shot['headers'] = body ? { 'content-type': isFile ? 'text/csv' : 'application/json' } : {};
    const headers = { authorization: `Bearer ${this.#running.admin_token}`, ...type };
    const url = `${this.#running.url}/api/sites/${this.site}/${path}`;
    return { url, method, headers, expect, body: isFile ? body : JSON.stringify(body) };
  }

  #message({ id, from }: BenchCall, route: string, message: object, expect: Shot['expect']): Shot {
    const line: Line = from === CALLBOX ? 'door' : 'reception';
    // As on a real call, everything after the answer shows the call's own token.
    const credential = route === 'answer' ? SECRET : credentialsOf(this.#file, line).tokenFor(id);
    const call = {
      id,
      createdAt: new Date(),
      type: 'inboundPhoneCall',
      customer: { number: from },
      transport: { provider: 'twilio' },
      monitor: { controlUrl: this.#vapi.controlUrl(id) },
    };
    return {
      url: `${this.#running.url}/vapi/${this.site}/${line}/${route}`,
      headers: { authorization: `Bearer ${credential}`, 'content-type': 'application/json' },
      body: JSON.stringify({ message: { ...message, call, phoneNumber: { number: '+17275550199' } } }),
      expect,
    };
  }
}

function statusIs(status: string): RegExp {
  return new RegExp(`\\\\"status\\\\":\\\\"(${status})\\\\"`);
}
