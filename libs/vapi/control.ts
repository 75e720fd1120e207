import type { Site } from '#libs/config/site.ts';

/** `refused` is a definite no, so something else may be tried. After `unknown`, the command may have been obeyed. */
export type ControlOutcome = 'accepted' | 'refused' | 'unknown';

export function isVapiUrl(site: Site, address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { origin, protocol, hostname } = new URL(address);
  return origin === new URL(site.vapi.api_url).origin || (protocol === 'https:' && /(^|\.)vapi\.ai$/.test(hostname));
}

/** Sends one command to a live call, and never repeats it. */
export async function controlCall(
  site: Site,
  controlUrl: string | undefined,
  command: { type: string } & Record<string, unknown>,
  signal: AbortSignal,
): Promise<ControlOutcome> {
  if (!controlUrl || !isVapiUrl(site, controlUrl)) return 'refused';
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(controlUrl, {
      method: 'POST',
      headers,
      body: JSON.stringify(command),
      redirect: 'manual',
      signal,
    });
    await response.body?.cancel();
    if (response.ok) return 'accepted';
    return response.status >= 400 && response.status < 500 && response.status !== 408 ? 'refused' : 'unknown';
  } catch {
    return 'unknown';
  }
}
