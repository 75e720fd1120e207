import { gateway, type Reply, setCsrfToken } from './api.ts';
import { setServerTime } from './clock.ts';
import { statusOf } from './queries.ts';

export type Session = Reply<'GET session'>;

export async function loadSession(): Promise<Session> {
  const loaded = await gateway.send('GET session');
  setCsrfToken(loaded.csrf_token);
  setServerTime(loaded.now);
  return loaded;
}

export async function signIn(secret: string): Promise<void> {
  try {
    await gateway.send('POST session', { secret });
  } catch (refusal) {
    // A spent link that is opened again by someone still signed in simply leads inside.
    const isSignedIn = statusOf(refusal) === 401 && (await loadSession().catch(() => undefined));
    if (!isSignedIn) throw refusal;
  }
}
