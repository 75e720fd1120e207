import { controlCall } from '#libs/vapi/control.ts';
import { toneAssistant } from '../assistants.ts';
import type { Opener } from './opener.ts';

/** The only assistant with a `dtmf` tool gets the call after the grant, and hears nothing that the visitor said. */
export const handoff: Opener = ({ site, call, server, signal }) => {
  const assistant = toneAssistant(site, server);
  const destination = { type: 'assistant', assistant, contextEngineeringPlan: { type: 'none' } };
  return controlCall(site, call.control_url, { type: 'handoff', destination }, signal);
};
