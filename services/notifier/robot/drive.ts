import { AckPolicy, type ConsumerMessages, DeliverPolicy, jetstreamManager } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Bus } from '#libs/bus/connection.ts';
import type { Fact } from '#libs/contracts/facts.ts';
import { robotFeed } from '#libs/contracts/notifier.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { keepRunning } from '#libs/service/keep-running.ts';
import type { Service } from '#libs/service/service.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { perform } from './perform.ts';

const robotSilent = defineProblem(
  'robot_silent',
  'The robot did not play its move. Check that it is switched on, and on the network.',
);

async function openFeed(bus: Bus, site: string): Promise<ConsumerMessages> {
  const { stream, name } = robotFeed(site);
  const { consumers } = await jetstreamManager(bus.nats, { checkAPI: false });
  await consumers.add(stream, {
    durable_name: name,
    filter_subject: `${stream}.${site}.>`,
    deliver_policy: DeliverPolicy.New,
    ack_policy: AckPolicy.Explicit,
    // One move at a time, however many processes serve this robot.
    max_ack_pending: 1,
    inactive_threshold: nanos(5 * MINUTE_MS),
  });
  const consumer = await bus.jetstream.consumers.get(stream, name);
  return consumer.consume({ max_messages: 1, expires: 10_000, abort_on_missing_resource: true });
}

/** Acts out a site's facts until it is stopped or something fails. */
async function drive(service: Service, site: string, stop: AbortSignal): Promise<void> {
  const { bus, sites, now } = service.runtime;
  const feed = await openFeed(bus, site);
  const close = (): void => feed.stop();
  stop.addEventListener('abort', close);
  if (stop.aborted) close();
  try {
    for await (const message of feed) {
      const settings = sites.get(site)?.reachy;
      try {
        const played = settings && (await perform(settings, message.json<Fact>(), now, stop));
        if (played) service.context(site, 0).resolve(robotSilent);
        message.ack();
      } catch (error) {
        // While this process rests, the move goes to any other, which may be on the robot's network.
        close();
        message.nak(100);
        throw error;
      }
    }
  } finally {
    stop.removeEventListener('abort', close);
  }
}

export function driveRobots(service: Service): void {
  const { runtime } = service;
  keepRunning(service, {
    wanted: () => runtime.sites.all().flatMap(({ id, reachy }) => (reachy ? [id] : [])),
    hold: (site, stop) => drive(service, site, stop),
    failed: (site, error) => service.context(site, 0).raise(robotSilent, { cause: error }),
  });
}
