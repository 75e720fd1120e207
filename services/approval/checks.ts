import type { Site } from '#libs/config/site.ts';
import { checkClicksCanArrive, clientOptions, explain, workspaceOf } from './slack/workspace.ts';

const SCOPES = ['chat:write', 'commands', 'users:read'];

/** Tries the tokens, the scopes and the channel without posting. Gives a description, or throws the fix. */
export async function checkSlack({ id, slack, door }: Site): Promise<string> {
  if (!slack) return 'not set up';
  if (door) checkClicksCanArrive(slack);
  const workspace = await workspaceOf(slack);
  const { team, botUser, scopes } = await workspace.describe();
  const missing = SCOPES.filter((scope) => scopes && !scopes.includes(scope));
  if (missing.length > 0) throw new Error(`Add ${missing.join(', ')} to the app's bot scopes, and install it again.`);
  if (!(await workspace.channelHas(botUser))) throw new Error(`Invite the app to ${slack.channel} with /invite.`);
  if (!slack.app_token) return `${team}, channel ${slack.channel}, over HTTP at /slack/${id}`;
  const { WebClient } = await import('@slack/web-api');
  await new WebClient(slack.app_token.reveal(), clientOptions(slack.api_url)).apps.connections.open().catch(explain);
  return `${team}, channel ${slack.channel}, over Socket Mode`;
}
