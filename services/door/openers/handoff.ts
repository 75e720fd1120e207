import { controlCall } from '#libs/vapi/control.ts';
import { tonePlan } from '../assistants.ts';
import type { Opener } from './opener.ts';

/** The only assistant with a `dtmf` tool gets the call after the grant, and hears nothing that the visitor said. */
export const handoff: Opener = ({ site, call, server, language, signal }) =>
  controlCall(site, call.control_url, { do: 'hand_off_for_tone', plan: tonePlan(site, server, language) }, signal);
