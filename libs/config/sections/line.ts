import { z } from 'zod';
import { phone } from '../fields.ts';
import { secret } from '../secret.ts';

const vapiObject = z.record(z.string(), z.unknown());

/** The keys that the reception and the door share. */
export const lineKeys = {
  secret: secret('gateway')
    .optional()
    .describe("Vapi's credential for this line. Generated on first start when left out."),
  previous_secret: secret('gateway').optional().describe('A second live secret, for the length of a rotation.'),
  numbers: z.array(phone).default([]).describe('The Vapi phone numbers that this line answers.'),
  model: vapiObject.optional().describe("Vapi's model settings, such as provider and model."),
  voice: vapiObject.optional().describe("Vapi's voice settings."),
  transcriber: vapiObject.optional().describe("Vapi's transcriber settings."),
  instructions: z.string().optional().describe("Added to the end of the assistant's prompt."),
  extra_tools: z
    .array(z.looseObject({ type: z.string() }))
    .default([])
    .describe('More Vapi tools, as Vapi defines them.'),
};
