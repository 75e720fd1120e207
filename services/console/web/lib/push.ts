import { gateway } from './api.ts';

const WORKER = '/worker.js';

declare const window: Window & {
  trustedTypes?: {
    createPolicy(name: string, rules: { createScriptURL(): string }): { createScriptURL(url: string): string };
  };
};

/** iPhones offer push only to a console that is on the home screen, and no browser does without HTTPS. */
export function canPush(): boolean {
  return 'serviceWorker' in navigator && 'PushManager' in window;
}

export async function ownSubscription(): Promise<PushSubscription | null> {
  const registration = canPush() ? await navigator.serviceWorker.getRegistration() : undefined;
  return (await registration?.pushManager.getSubscription()) ?? null;
}

export async function subscribe(applicationServerKey: string): Promise<void> {
  // First of all, as Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== 'granted') {
    throw new Error("Notifications are blocked. Allow them for this site in your browser's settings.");
  }
  // The content policy takes a script's address only from a policy, and this one gives no other.
  const policy = window.trustedTypes?.createPolicy('worker', { createScriptURL: () => WORKER });
  await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be dead, or bound to another installation's key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new Error('This browser could not reach its push service. Check your connection, and try again.');
  });
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  await gateway.send('POST session/devices', { endpoint: subscription.endpoint, keys: { p256dh, auth } });
}
