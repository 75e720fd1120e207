import { type Consumer, factSubject } from '#libs/contracts/facts.ts';
import { robotFeed } from '#libs/contracts/notifier.ts';
import { abandonIn, replayIn } from '#libs/contracts/parked.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import { APIS, CONSUMERS, FACTS, REQUESTS } from '#libs/contracts/registry.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { ROLL_CALL } from './presence.ts';
import { EDITS_SUBJECT, READING_EDITS } from './settings.ts';
import { EVERY_STREAM, PARKED_STREAM } from './streams.ts';
import { serviceUser } from './users.ts';

/** One user's `permissions`, as a NATS configuration has them. */
export interface Permissions {
  publish: string[];
  subscribe: string[];
  allow_responses?: { max: number; expires: string };
}

const EVERY_REQUEST = [
  ...REQUESTS,
  ...SERVICE_NAMES.flatMap((service) => [pingOf(service), replayIn(service), abandonIn(service)]),
];
const IMPORTERS = APIS.filter(({ upload }) => upload).map(({ service }) => service);

/** What a service uses beside its declarations. */
const UNDECLARED: Partial<Record<ServiceName, { publish: string[]; subscribe?: string[] }>> = {
  settings: { publish: [EDITS_SUBJECT] },
  door: { publish: ['wake.door.>'], subscribe: ['wake.door.>'] },
  // Erasure and the parked list read and delete stored messages.
  compliance: {
    publish: ['INFO', 'MSG.GET', 'MSG.DELETE'].flatMap((verb) =>
      EVERY_STREAM.map((stream) => `$JS.API.STREAM.${verb}.${stream}`),
    ),
  },
  // Downloads, and the console's live updates.
  gateway: {
    publish: ['bytes.*.*'],
    subscribe: ['events.>'],
  },
};

/** These hear subjects that they may also send to. A right to reply anywhere would let them ask themselves for it. */
const HEAR_THEMSELVES: ServiceName[] = ['settings', 'door', 'compliance', 'gateway'];

function inboxOf(user: string): string {
  return `_INBOX.${user}.>`;
}

function reading({ stream, name }: Consumer): string[] {
  const consumer = `${stream}.${name}`;
  // The second form of an acknowledgement's subject puts a domain and an account first, and is two words longer.
  const acknowledging = [`$JS.ACK.${consumer}.>`, `$JS.ACK.*.*.${consumer}.*.*.*.*.>`];
  return [`$JS.API.CONSUMER.INFO.${consumer}`, `$JS.API.CONSUMER.MSG.NEXT.${consumer}`, ...acknowledging];
}

/** NATS holds a new consumer to the name and filter in this subject. */
function drivingRobot(site: string): string[] {
  const feed = robotFeed(site);
  return [`$JS.API.CONSUMER.CREATE.${feed.stream}.${feed.name}.${feed.stream}.${site}.>`, ...reading(feed)];
}

function announcing(service: ServiceName, site: string): string[] {
  return FACTS.filter(({ publishers }) => publishers.includes(service)).map((fact) => factSubject(fact, site, '*'));
}

/** One reply to each request that was received, for as long as its sender may wait. */
function replying(service: ServiceName): Permissions['allow_responses'] {
  const served = EVERY_REQUEST.filter((rpc) => rpc.service === service);
  return { max: 1, expires: `${Math.max(...served.map(({ timeoutMs }) => timeoutMs))}ms` };
}

/** What a service may do on the bus. `doors` names the sites that may have a robot. */
export function servicePermissions(service: ServiceName, doors: string[]): Permissions {
  const publish = [
    ...EVERY_REQUEST.filter(({ callers }) => callers.includes(service)).map(({ subject }) => subject),
    ...announcing(service, '*'),
    ...CONSUMERS.filter((consumer) => consumer.service === service).flatMap(reading),
    `${PARKED_STREAM}.*.${service}`,
    ...READING_EDITS,
    // To see that a stream is sound. The answers hold no message.
    '$JS.API.STREAM.LIST',
    '$JS.API.CONSUMER.LIST.*',
    ...(IMPORTERS.includes(service) ? ['bytes.gateway.*'] : []),
    ...(service === 'notifier' ? doors.flatMap(drivingRobot) : []),
    ...(UNDECLARED[service]?.publish ?? []),
  ];
  const subscribe = [
    inboxOf(serviceUser(service)),
    `rpc.${service}.*`,
    `bytes.${service}.*`,
    ROLL_CALL,
    EDITS_SUBJECT,
    ...(UNDECLARED[service]?.subscribe ?? []),
  ];
  if (!HEAR_THEMSELVES.includes(service)) return { publish, subscribe, allow_responses: replying(service) };

  const callers = EVERY_REQUEST.filter((rpc) => rpc.service === service).flatMap((rpc) => rpc.callers);
  const askers = new Set([service, ...callers, ...(service === 'gateway' ? IMPORTERS : [])].map(serviceUser));
  return { publish: [...publish, ...[...askers, 'command'].map(inboxOf)], subscribe };
}

/** All that a notifier beside one site's robot may send: it reads that site's facts, and raises its alerts. */
export function robotSubjects(site: string): string[] {
  // An account that does not import the first is told by NATS that it has no JetStream.
  return ['$JS.API.INFO', ...drivingRobot(site), ...announcing('notifier', site)];
}
