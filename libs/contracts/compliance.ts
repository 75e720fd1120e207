import { z } from 'zod';
import { textConsentChanged } from './events/outreach.ts';
import { callEnded } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { nothing } from './fields.ts';
import { defineTool } from './requests.ts';

export { acceptRequest } from './change-requests.ts';
export { verifyCode } from './codes.ts';
export * from './compliance-api.ts';

export const reportFeed = defineConsumer('compliance', 'reports', [callEnded], { task: "Logging a call's consent" });
export const textConsentFeed = defineConsumer('compliance', 'text-consents', [textConsentChanged]);

export const declineRecording = defineTool('compliance', 'decline_recording', {
  line: 'reception',
  writes: true,
  summary: "Use at once when the caller objects to being recorded. This call's audio will be deleted.",
  unavailable:
    'Apologise: you could not arrange for the recording to be deleted, so do not promise that. Offer a person with transfer_to_person, or a callback with request_callback.',
  args: nothing,
  result: z.object({ status: z.enum(['noted']) }),
});
