import { globalHttpsAgent as publicOnlyAgent } from 'request-filtering-agent';
import { expect, test } from 'vitest';
import { agentFor } from './post.ts';

// These are only judged. Nothing is sent to any of them.

test.each([
  'https://fcm.googleapis.com/fcm/send/a',
  'https://updates.push.services.mozilla.com/wpush/v2/a',
  'https://web.push.apple.com/a',
  'https://wns2-par02p.notify.windows.com/w/?token=a',
])('%s is pushed to, at a public address only', (endpoint) => {
  expect(agentFor(endpoint, {})).toBe(publicOnlyAgent);
});

test.each([
  'http://fcm.googleapis.com/a',
  'https://fcm.googleapis.com:8443/a',
  'https://fcm.googleapis.com.example.com/a',
  'https://fcm.googleapis.com@example.com/a',
  'https://notpush.apple.com/a',
  'https://localhost/a',
  'data:text/plain,a',
])('%s is refused', (endpoint) => {
  expect(agentFor(endpoint, {})).toBeUndefined();
});
