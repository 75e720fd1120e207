import { Failure } from '#libs/contracts/failure.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { SlackUser, Workspace } from './slack/workspace.ts';

/** Where a click or a command came from, as Slack says. */
export interface Sender {
  team: string | undefined;
  channel: string | undefined;
  user: string;
}

/** An outsider in a shared channel has none of the flags, and differs only in their home workspace. */
function isFullMember(user: SlackUser, team: string): boolean {
  const flags = [user.deleted, user.is_bot, user.is_restricted, user.is_ultra_restricted, user.is_stranger];
  return user.team_id === team && !flags.some(Boolean);
}

/** The gates after the signature: workspace, channel and, asked afresh each time, membership. Gives a name for the log. */
export async function admit(workspace: Workspace, sender: Sender): Promise<string> {
  const team = await workspace.teamId();
  if (!team || sender.team !== team) throw new Failure('forbidden', 'This app belongs to another workspace.');
  if (sender.channel !== workspace.channel) throw new Failure('forbidden', "This works only in the door's channel.");
  const [user, inChannel] = await Promise.all([workspace.user(sender.user), workspace.channelHas(sender.user)]);
  if (!user || !inChannel || !isFullMember(user, team)) {
    throw new Failure('forbidden', 'Only full members of this workspace and this channel may do that.');
  }
  // Anyone can take another's name, so the id goes with it.
  return `${shorten(user.real_name || user.name || 'Someone', 100)} (${sender.user})`;
}
