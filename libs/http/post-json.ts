import http from 'node:http';
import https from 'node:https';

/** Gives the reply's status, and follows no redirect. `fetch` would take a millisecond more, while a visitor waits. */
export function postJson(url: string, body: object, signal: AbortSignal): Promise<number> {
  const { request } = new URL(url).protocol === 'https:' ? https : http;
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers: { 'content-type': 'application/json' }, signal })
      .on('response', (response) => resolve(response.on('error', reject).resume().statusCode ?? 0))
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}
