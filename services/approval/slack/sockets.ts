import { once } from 'node:events';
import type { ReceiverEvent } from '@slack/bolt';
import type { Site } from '#libs/config/site.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { keepRunning } from '#libs/service/keep-running.ts';
import type { Service } from '#libs/service/service.ts';
import { dispatch } from './app.ts';
import { quietLogger } from './quiet-logger.ts';
import { clientOptions, explain } from './workspace.ts';

const disconnected = defineProblem(
  'slack_disconnected',
  'Foyer cannot connect to Slack, so buttons and commands there do nothing. Use the console until this clears.',
);

type Payload = ReceiverEvent['body'];

/** Slack gives each payload to any one of an app's connections, so sites that share an app share a connection. */
function appOf({ slack }: Site): string | undefined {
  return slack?.app_token && JSON.stringify([slack.api_url, slack.app_token.reveal()]);
}

/** A button names its site, and a command belongs to its channel's. The first site refuses anything else. */
function addressee(sites: Site[], payload: Payload): Site | undefined {
  return (
    sites.find(({ id }) => id === payload.actions?.[0]?.block_id) ??
    sites.find(({ slack, door }) => door && slack?.channel === payload.channel_id) ??
    sites[0]
  );
}

export function keepSocketsOpen(service: Service): void {
  const { sites } = service.runtime;
  const sitesOf = (app: string): Site[] => sites.all().filter((site) => appOf(site) === app);
  // One alert for each outage, however many tries it lasts.
  const failing = new Set<string>();

  async function hold(app: string, stop: AbortSignal): Promise<void> {
    const [apiUrl, appToken] = JSON.parse(app) as [string, string];
    const { SocketModeReceiver } = await import('@slack/bolt');
    // When the client's own reconnection fails, it throws where nothing can catch it.
    const { client } = new SocketModeReceiver({
      appToken,
      autoReconnectEnabled: false,
      logger: quietLogger,
      installerOptions: { clientOptions: clientOptions(apiUrl) },
    });
    client.on('slack_event', ({ ack, body }: ReceiverEvent) => {
      const site = body && addressee(sitesOf(app), body);
      service.background(ack());
      if (site) service.background(dispatch(service, site, body));
    });
    client.once('connected', () => {
      failing.delete(app);
      for (const { id } of sitesOf(app)) service.context(id, 0).resolve(disconnected);
    });
    const ended = new Promise((resolve) => client.once('disconnected', resolve));
    const done = new AbortController();
    const stopped = stop.aborted ? Promise.resolve() : once(stop, 'abort', { signal: done.signal });
    try {
      const held = client.start().then(
        () => ended,
        (error) => explain(error instanceof Error ? error : new Error('The connection closed.')),
      );
      await Promise.race([held, stopped]);
    } finally {
      done.abort();
      void client.disconnect();
    }
  }

  keepRunning(service, {
    wanted: () => sites.all().flatMap((site) => appOf(site) ?? []),
    hold,
    failed: (app, error) => {
      if (failing.has(app)) return;
      failing.add(app);
      for (const { id } of sitesOf(app)) service.context(id, 0).raise(disconnected, { cause: error });
    },
  });
}
