import type { App, BlockButtonAction, Receiver, ReceiverEvent, RespondFn } from '@slack/bolt';
import type { SlackSettings } from '#libs/config/sections/slack.ts';
import type { Site } from '#libs/config/site.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { click } from '../click.ts';
import { runCommand } from '../commands/run.ts';
import { admit, type Sender } from '../gates.ts';
import { CLICKS, type Reply, replyMessage } from '../messages.ts';
import { quietLogger } from './quiet-logger.ts';
import { SLACK_TIMEOUT_MS, workspaceOf } from './workspace.ts';

const actionFailed = defineProblem(
  'slack_action_failed',
  'A click or a command in Slack did not work. Try it again, or use the console.',
);

// A click is checked with Slack, and then waits for the opener.
const WORK_MS = 15_000;

async function nothing(): Promise<void> {}

// Requests come from the gateway or a shared socket, and have been acknowledged already.
const NO_RECEIVER: Receiver = { init: nothing, start: nothing, stop: nothing };

function explainFailure(context: Context, error: unknown): Reply {
  if (error instanceof Failure) return { text: error.message };
  context.raise(actionFailed, { cause: error });
  return { text: 'That did not work, and nothing was changed. Try again, or use the console.' };
}

function buildApp(Bolt: typeof App, service: Service, site: Site, settings: SlackSettings): App {
  /** Every click and command comes through here, so none skips the gates. */
  async function serve(
    sender: Sender,
    respond: RespondFn | undefined,
    act: (context: Context, by: string) => Promise<Reply | undefined>,
  ): Promise<void> {
    const context = service.context(site.id, WORK_MS);
    const reply = await admit(await workspaceOf(settings), sender)
      .then(async (by) => {
        const done = await act(context, by);
        context.resolve(actionFailed);
        return done;
      })
      .catch((error) => explainFailure(context, error));
    if (!reply) return;
    const response_type = reply.forChannel ? 'in_channel' : 'ephemeral';
    await respond?.({ ...replyMessage(reply), response_type, replace_original: false });
  }

  const app = new Bolt({
    receiver: NO_RECEIVER,
    authorize: async () => ({}),
    convoStore: false,
    ignoreSelf: false,
    logger: quietLogger,
    clientOptions: {
      fetch: (url, init) => fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(SLACK_TIMEOUT_MS) }),
    },
  });
  for (const [actionId, asked] of Object.entries(CLICKS)) {
    app.action<BlockButtonAction>(actionId, ({ body, action, respond }) =>
      serve({ team: body.team?.id, channel: body.channel?.id, user: body.user.id }, respond, (context, by) =>
        click(context, action.value ?? '', asked, by),
      ),
    );
  }
  // Any name will do: two apps in one workspace cannot both have /door.
  app.command(/./, ({ command, respond, context: { signature } }) =>
    serve({ team: command.team_id, channel: command.channel_id, user: command.user_id }, respond, (context, by) =>
      runCommand(context, { text: command.text ?? '', by, signature }),
    ),
  );
  return app;
}

const apps = new WeakMap<Site, App>();

/** Hands a payload that is known to be Slack's to the site's Bolt app. One that came over HTTP has a `signature`. */
export async function dispatch(
  service: Service,
  site: Site,
  body: ReceiverEvent['body'],
  signature?: string,
): Promise<void> {
  if (!site.slack) return;
  const bolt = await import('@slack/bolt');
  const app = apps.get(site) ?? buildApp(bolt.App, service, site, site.slack);
  apps.set(site, app);
  await app.processEvent({ body, ack: nothing, customProperties: { signature } });
}
