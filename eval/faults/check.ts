import type { Change, Exchange, History, Span } from './history.ts';

/** Gives each way in which a history breaks one guarantee. */
type Check = (history: History) => string[];

// Error codes and names, our servers, values that went wrong, and lines of a stack trace.
const INTERNALS = /\bE[A-Z]{4,}\b|Error\b|\b(?:NATS|Postgres|undefined)\b|\[object|\.[jt]s:\d/;
const SEVERAL_WORDS = /\w \w/;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const timesIn = (ids: string[], id: string): number => ids.filter((each) => each === id).length;
const overlap = (a: Span, b: Span): boolean => a.from <= b.until && b.from <= a.until;
const shown = (start: number | null): string => (start === null ? 'nothing' : new Date(start).toISOString());

const noDoubleBooking: Check = ({ bookings }) =>
  bookings.flatMap((one, at) =>
    bookings
      .slice(at + 1)
      .filter((other) => one.crew === other.crew && one.start < other.freeAt && other.start < one.freeAt)
      .map((other) => `${one.crew} has both ${one.tag} and ${other.tag}`),
  );

/** Where an appointment may be, by what its caller heard. */
function possibleStarts(changes: Change[]): (number | null)[] {
  const lastSure = changes.findLastIndex(({ heard }) => heard === 'confirmed');
  const unsure = changes.slice(lastSure + 1).filter(({ heard }) => heard === 'unknown');
  return [changes[lastSure]?.start ?? null, ...unsure.map(({ start }) => start)];
}

const bookingsAsHeard: Check = ({ changes, bookings, googleEvents }) => {
  const byTag = <Item extends { tag: string }>(items: Item[]): Map<string, Item[]> => groupBy(items, ({ tag }) => tag);
  const [asked, stored, inGoogle] = [byTag(changes), byTag(bookings), byTag(googleEvents)];
  const places = (items: History['googleEvents'] = []): string =>
    items.map(({ crew, start }) => `${crew} at ${shown(start)}`).join(' and ') || 'nothing';
  return [...new Set([...asked.keys(), ...stored.keys(), ...inGoogle.keys()])].flatMap((tag) => {
    const [rows = [], possible] = [stored.get(tag), possibleStarts(asked.get(tag) ?? [])];
    if (rows.length > 1 || !possible.includes(rows[0]?.start ?? null)) {
      return `${tag}: the caller expects ${possible.map(shown).join(' or ')}, and Foyer has ${places(rows)}`;
    }
    const google = places(inGoogle.get(tag));
    return google === places(rows) ? [] : `${tag}: Foyer has ${places(rows)}, and Google has ${google}`;
  });
};

const reportsKept: Check = ({ reports, calls, consents, recordings }) =>
  reports
    .filter(({ accepted }) => accepted)
    .flatMap(({ call, audio }) => [
      timesIn(calls, call) !== 1 && `${call} has ${timesIn(calls, call)} calls`,
      timesIn(consents, call) !== 1 && `${call} has ${timesIn(consents, call)} consent rows`,
      recordings.find((each) => each.call === call)?.audio !== audio && `${call} lacks the recording that was made`,
    ])
    .filter((problem) => problem !== false);

const openingsGranted: Check = ({ visits, grants, openings, exchanges, faults }) => {
  // A garbled Vapi says 200 to a tone that it never plays, which Foyer cannot know.
  const lies = faults.filter(({ target, kind }) => target === 'Vapi' && kind === 'garbled');
  const misled = exchanges.filter((each) => lies.some((lie) => overlap(lie, each))).map(({ call }) => call);
  const entitled = visits.filter(({ pass, approved }) => pass || approved).map(({ call }) => call);
  const byPass = groupBy(
    visits.filter(({ call, pass }) => pass && openings.includes(call)),
    ({ pass }) => String(pass),
  );
  return [
    ...[...new Set(openings)].flatMap((call) => [
      !entitled.includes(call) && `${call} was let in with neither a pass nor an approval`,
      !grants.includes(call) && `${call} was let in with no grant in the log`,
      timesIn(openings, call) > 1 && `${call} opened the door ${timesIn(openings, call)} times`,
    ]),
    ...[...byPass].map(
      ([pass, users]) => users.length > 1 && `single-use pass ${pass} let in ${users.length} visitors`,
    ),
    ...visits.map(
      ({ call, heardGranted }) =>
        !!heardGranted && !openings.includes(call) && !misled.includes(call) && `${call} was welcomed to a shut door`,
    ),
  ].filter((problem) => problem !== false);
};

/** The requests whose own gateway was neither killed nor paused while they lasted. */
function atLiveGateway({ exchanges, faults }: History): Exchange[] {
  return exchanges.filter((each) => !faults.some((fault) => fault.target === each.gateway && overlap(fault, each)));
}

export function isServer(target: string): boolean {
  return target === 'NATS' || target === 'Postgres';
}

/** The `answer` requests that were transferred while NATS or Postgres was out. */
export function outageTransfers(history: History): Exchange[] {
  const outages = history.faults.filter(({ target }) => isServer(target));
  return atLiveGateway(history).filter((each) => each.reply?.destination && outages.some((out) => overlap(out, each)));
}

function isSpeakable({ route, reply }: Exchange): boolean {
  if (route === 'answer') return !!(reply?.assistant ?? reply?.destination);
  const { status, instruction } = reply ?? {};
  return !!status && typeof instruction === 'string' && SEVERAL_WORDS.test(instruction) && !INTERNALS.test(instruction);
}

const answeredSpeakably: Check = (history) =>
  atLiveGateway(history)
    .filter((each) => !isSpeakable(each))
    .map(({ call, route, reply, error }) => `${route} on ${call} gave ${error ?? JSON.stringify(reply)}`);

const answeredInTime: Check = (history) =>
  atLiveGateway(history)
    .filter(({ from, until, limitMs }) => until - from > limitMs)
    .map(({ call, route, from, until, limitMs }) => `${route} on ${call} took ${until - from} ms of ${limitMs}`);

const CHECKS = {
  'No double booking': noDoubleBooking,
  'Bookings are as their callers heard, and once in Google': bookingsAsHeard,
  'Each accepted report has one call, one consent row and its recording': reportsKept,
  'No opening without a grant, and none twice': openingsGranted,
  'A live gateway gives a speakable line': answeredSpeakably,
  'A live gateway answers in time': answeredInTime,
  'Nothing crashes, is parked or stays unfinished': ({ mishaps }) => mishaps,
} satisfies Record<string, Check>;

type Guarantee = keyof typeof CHECKS;

/** The guarantees that a history breaks, each with its evidence. */
export function check(history: History): Partial<Record<Guarantee, string[]>> {
  const results = Object.entries<Check>(CHECKS).map(([name, run]) => [name, run(history)] as const);
  return Object.fromEntries(results.filter(([, problems]) => problems.length > 0));
}

/** For runs that share their machine, which is then slow whatever Foyer does. */
export function checkUntimed(history: History): ReturnType<typeof check> {
  const { 'A live gateway answers in time': _late, ...broken } = check(history);
  return broken;
}
