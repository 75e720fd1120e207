import type { KnownBlock, UsersInfoResponse, WebClient, WebClientOptions } from '@slack/web-api';
import { memoize } from '#libs/cache/memoize.ts';
import type { SlackSettings } from '#libs/config/sections/slack.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import { quietLogger } from './quiet-logger.ts';

export interface Message {
  /** What a notification shows. */
  text: string;
  blocks: KnownBlock[];
}

export interface Posted {
  channel: string;
  ts: string;
}

export type SlackUser = NonNullable<UsersInfoResponse['user']>;

const INVITE = 'Check slack.channel, and invite the app to that channel with /invite.';
const NEW_TOKEN = "Put the app's current token in the site's slack section.";
const FIXES: Record<string, string> = {
  not_in_channel: INVITE,
  channel_not_found: INVITE,
  is_archived: 'The channel is archived. Name another in slack.channel.',
  invalid_auth: NEW_TOKEN,
  token_revoked: NEW_TOKEN,
  account_inactive: NEW_TOKEN,
  missing_scope: 'Give the app the scopes in infra/slack-manifest.yaml, and install it again.',
};

/** Slack answered, and said no. */
class SlackRefusal extends Error {
  readonly code: string;

  constructor(code: string) {
    super(`Slack answered ${code}. ${FIXES[code] ?? ''}`.trim());
    this.code = code;
  }
}

export function explain(error: Error & { retryAfter?: number; data?: { error?: string } }): never {
  if (error.retryAfter !== undefined) throw new RetryLater(error.retryAfter * 1000);
  if (error.data) throw new SlackRefusal(String(error.data.error).slice(0, 60));
  throw new Error(`Slack cannot be reached. Check the network and slack.api_url. ${error.message}`);
}

export const SLACK_TIMEOUT_MS = 4000;

/** The client's own retries last half an hour, and would show a visitor who has long gone. */
export function clientOptions(slackApiUrl: string): WebClientOptions {
  const patience = { timeout: SLACK_TIMEOUT_MS, retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
  return { slackApiUrl, logger: quietLogger, ...patience };
}

/** What Foyer asks of one site's Slack. A rate limit is thrown as `RetryLater`. */
export class Workspace {
  readonly channel: string;
  readonly #client: WebClient;
  #teamId: string | undefined;

  constructor(client: WebClient, channel: string) {
    this.#client = client;
    this.channel = channel;
  }

  async describe(): Promise<{ team: string; botUser: string; scopes: string[] | undefined }> {
    const { team = '', user_id = '', response_metadata } = await this.#client.auth.test().catch(explain);
    return { team, botUser: user_id, scopes: response_metadata?.scopes };
  }

  async teamId(): Promise<string | undefined> {
    this.#teamId ??= (await this.#client.auth.test().catch(explain)).team_id;
    return this.#teamId;
  }

  async user(id: string): Promise<SlackUser | undefined> {
    try {
      return (await this.#client.users.info({ user: id }).catch(explain)).user;
    } catch (error) {
      if (error instanceof SlackRefusal && error.code.startsWith('user_not_')) return undefined;
      throw error;
    }
  }

  async channelHas(user: string): Promise<boolean> {
    let cursor: string | undefined;
    do {
      const page = await this.#client.conversations
        .members({ channel: this.channel, limit: 999, cursor })
        .catch(explain);
      if (page.members?.includes(user)) return true;
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);
    return false;
  }

  async post(message: Message): Promise<Posted> {
    const { channel } = this;
    const options = { channel, ...message, unfurl_links: false, unfurl_media: false };
    const { ts } = await this.#client.chat.postMessage(options).catch(explain);
    return { channel, ts: String(ts) };
  }

  /** A message that someone has deleted stays deleted. */
  async update({ channel, ts }: Posted, message: Message): Promise<void> {
    try {
      await this.#client.chat.update({ channel, ts, ...message }).catch(explain);
    } catch (error) {
      if (!(error instanceof SlackRefusal && error.code === 'message_not_found')) throw error;
    }
  }
}

export const workspaceOf = memoize(async ({ bot_token, api_url, channel }: SlackSettings): Promise<Workspace> => {
  const { WebClient } = await import('@slack/web-api');
  return new Workspace(new WebClient(bot_token.reveal(), clientOptions(api_url)), channel);
});

export function checkClicksCanArrive({ signing_secret, app_token }: SlackSettings): void {
  if (!signing_secret && !app_token) {
    throw new Error('No click could reach Foyer. Add slack.signing_secret or slack.app_token.');
  }
}
