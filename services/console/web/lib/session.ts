import type { z } from 'zod';
import type { session } from '#libs/contracts/console.ts';
import { request, setCsrfToken, type Wire } from './api.ts';
import { setServerTime } from './clock.ts';
import { statusOf } from './queries.ts';

export type Session = Wire<z.output<typeof session>>;

export async function loadSession(): Promise<Session> {
  const loaded = await request<Session>('GET', 'session');
  setCsrfToken(loaded.csrf_token);
  setServerTime(loaded.now);
  return loaded;
}

export async function signIn(secret: string): Promise<void> {
  try {
    await request('POST', 'session', { secret });
  } catch (refusal) {
    // A spent link that is opened again by someone still signed in simply leads inside.
    const isSignedIn = statusOf(refusal) === 401 && (await loadSession().catch(() => undefined));
    if (!isSignedIn) throw refusal;
  }
}
