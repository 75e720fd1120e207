import { z } from 'zod';
import { checkedSecret, WEB_ADDRESS } from '../checked-secret.ts';
import { httpUrl } from '../fields.ts';

export const discord = z
  .strictObject({
    webhook_url: checkedSecret(
      'notifier',
      WEB_ADDRESS,
      "Give the whole address from the channel's Integrations, Webhooks, Copy Webhook URL.",
    ).describe("A channel's webhook."),
  })
  .describe('Door decisions, errors and team notices in Discord.');

const move = z.string().regex(/^[\w-]+$/, "Name a move from the robot's emotions library, such as yes1.");

export const reachy = z
  .strictObject({
    url: httpUrl.describe("The robot's daemon, such as http://reachy-mini.local:8000."),
    moves: z
      .strictObject({
        pending: move.default('inquiring1').describe('A visitor waits for an approver.'),
        granted: move.default('welcoming1').describe('A visitor was let in.'),
        denied: move.default('no1').describe('A visitor was refused.'),
      })
      .prefault({})
      .describe("Moves from the robot's emotions library."),
  })
  .describe('A Reachy Mini that acts out what happens at the door.');

export type ReachySettings = z.output<typeof reachy>;
