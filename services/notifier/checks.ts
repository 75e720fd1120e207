import type { Site } from '#libs/config/site.ts';
import { DiscordWebhook } from './discord/webhook.ts';
import { Robot } from './robot/robot.ts';

/** Reads the webhook without posting. Gives a description, or throws an error that names the fix. */
export async function checkDiscord({ discord }: Site): Promise<string> {
  if (!discord) return 'not set up';
  return `webhook "${await new DiscordWebhook(discord.webhook_url).name()}"`;
}

/** Asks the robot for its state and its moves, without moving it. */
export async function checkRobot({ reachy }: Site): Promise<string> {
  if (!reachy) return 'not set up';
  const robot = new Robot(reachy.url);
  const state = await robot.state();
  if (state !== 'running') throw new Error(`The robot's daemon is ${state}. Start it from the robot's dashboard.`);
  const known = await robot.knownMoves();
  const missing = Object.values(reachy.moves).find((move) => !known.includes(move));
  if (missing) throw new Error(`The robot has no move named ${missing}. In reachy.moves, use ${known.join(', ')}.`);
  return 'running, and knows its three moves';
}
