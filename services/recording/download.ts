import { type Agent, globalAgent, get as httpGet, type IncomingMessage } from 'node:http';
import { globalAgent as globalHttpsAgent, get as httpsGet } from 'node:https';
import { globalHttpsAgent as publicOnlyAgent } from 'request-filtering-agent';
import { GiveUp } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { VapiError } from '#libs/vapi/api.ts';

export interface Download {
  url: URL;
  response: IncomingMessage;
}

const MAX_REDIRECTS = 5;
const STALL_MS = 60_000;

/**
 * The agent through which an address may be fetched, if any. Apart from the site's own Vapi origin, that takes HTTPS
 * and a public address, which the agent checks after the name is resolved.
 */
export function agentFor(url: URL, vapiUrl: string): Agent | undefined {
  const secure = url.protocol === 'https:';
  if (url.origin === new URL(vapiUrl).origin) return secure ? globalHttpsAgent : globalAgent;
  return secure ? publicOnlyAgent : undefined;
}

function get({ site, signal }: Context, url: URL, headers: Record<string, string>): Promise<IncomingMessage> {
  const agent = agentFor(url, site.vapi.api_url);
  if (!agent) throw new GiveUp("The recording's link is neither HTTPS nor on the site's vapi.api_url.");
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? httpsGet : httpGet)(url, { agent, headers, signal }, resolve);
    request.on('error', reject).setTimeout(STALL_MS, () => request.destroy(new Error('The download stalled.')));
  });
}

/** Each redirect passes the same guard, and carries no headers on. */
async function follow(context: Context, url: URL, headers = {}, redirects = 0): Promise<Download> {
  const response = await get(context, url, headers);
  const { statusCode: status = 0, headers: answer } = response;
  if (status === 200) return { url, response };
  response.destroy();
  if (status < 400 && answer.location && redirects < MAX_REDIRECTS) {
    return follow(context, new URL(answer.location, url), {}, redirects + 1);
  }
  throw new VapiError(status, `The request for a recording was answered ${status}.`);
}

/** Opens a call's audio by its presigned link, else through Vapi's API. Nothing if Vapi says that it has none. */
export async function openDownload(context: Context, callId: string, link?: string): Promise<Download | undefined> {
  const { api_key, api_url } = context.site.vapi;
  let linkFailure: unknown;
  if (link && URL.canParse(link)) {
    try {
      return await follow(context, new URL(link));
    } catch (error) {
      const lapsed = error instanceof VapiError && [400, 401, 403].includes(error.status);
      if (!lapsed) linkFailure = error;
    }
  }
  if (!api_key && linkFailure) throw linkFailure;
  if (!api_key) throw new GiveUp('The report has no live link to its recording. Set vapi.api_key to fetch it.');
  const headers = { authorization: `Bearer ${api_key.reveal()}` };
  for (const kind of ['mono', 'stereo']) {
    try {
      return await follow(context, new URL(`/call/${callId}/${kind}-recording`, api_url), headers);
    } catch (error) {
      if (!(error instanceof VapiError && error.status === 404)) throw error;
    }
  }
  // A link that has not lapsed says that there is audio, which may not be ready yet.
  if (linkFailure) throw linkFailure;
  return undefined;
}
