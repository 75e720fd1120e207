// The service worker. It shows pushes and opens what they are about. It caches nothing, so no page is ever stale.

import type { PushMessage } from '../push/message.ts';

// TypeScript's types for workers cannot share a project with the DOM's.
interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
  data: { json(): PushMessage };
  notification: Notification;
}
interface Tab {
  focus(): Promise<unknown>;
  navigate(url: string): Promise<unknown>;
}
declare const self: {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; matchAll(): Promise<Tab[]>; openWindow(url: string): Promise<unknown> };
};

async function openPage(path: string): Promise<unknown> {
  const [tab] = await self.clients.matchAll();
  return tab ? Promise.allSettled([tab.focus(), tab.navigate(path)]) : self.clients.openWindow(path);
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('push', (event) => {
  const { title, body, path, tag, urgent } = event.data.json();
  const options = { body, tag, data: path, icon: '/icon-192.png', requireInteraction: urgent };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
