import type { Change, Exchange, Heard, History, Span } from './history.ts';
import { FIRST_NAME, STANDING } from './vendors.ts';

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

/** What may hold after some changes, by what was heard of them. */
function possibleAfter<Asked extends { heard: Heard }>(changes: Asked[]): (Asked | undefined)[] {
  const lastSure = changes.findLastIndex(({ heard }) => heard === 'confirmed');
  return [changes[lastSure], ...changes.slice(lastSure + 1).filter(({ heard }) => heard === 'unknown')];
}

const possibleStarts = (changes: Change[]): (number | null)[] =>
  possibleAfter(changes).map((change) => change?.start ?? null);
const byTag = <Item extends { tag: string }>(items: Item[]): Map<string, Item[]> => groupBy(items, ({ tag }) => tag);
const places = (items: History['googleEvents'] = []): string =>
  items
    .toSorted((a, b) => a.start - b.start)
    .map(({ crew, start }) => `${crew} at ${shown(start)}`)
    .join(' and ') || 'nothing';

const bookingsAsHeard: Check = ({ changes, series, bookings, googleEvents }) => {
  const [asked, stored, inGoogle, standing] = [byTag(changes), byTag(bookings), byTag(googleEvents), byTag(series)];
  const tags = new Set([...asked.keys(), ...stored.keys(), ...inGoogle.keys()]);
  return [...tags]
    .filter((tag) => !standing.has(tag))
    .flatMap((tag) => {
      const [rows = [], possible] = [stored.get(tag), possibleStarts(asked.get(tag) ?? [])];
      if (rows.length > 1 || !possible.includes(rows[0]?.start ?? null)) {
        return `${tag}: the caller expects ${possible.map(shown).join(' or ')}, and Foyer has ${places(rows)}`;
      }
      const google = places(inGoogle.get(tag));
      return google === places(rows) ? [] : `${tag}: Foyer has ${places(rows)}, and Google has ${google}`;
    });
};

const seriesWhole: Check = ({ series, bookings, skipped, googleEvents }) => {
  const [stored, inGoogle] = [byTag(bookings), byTag(googleEvents)];
  return series.flatMap((asked) => {
    const { tag } = asked;
    const visits = stored.get(tag) ?? [];
    const starts = visits.map(({ start }) => start);
    const listed = visits.length + timesIn(skipped, tag);
    return [
      !possibleStarts([asked]).includes(listed > 0 ? Math.min(...starts) : null) &&
        `${tag} was heard as ${asked.heard}, and Foyer has ${places(visits)}`,
      listed > 0 && listed < STANDING.leastVisits && `${tag} has only ${listed} visits`,
      new Set(starts).size < starts.length && `${tag} has a visit twice`,
      places(inGoogle.get(tag)) !== places(visits) &&
        `${tag}: Foyer has ${places(visits)}, and Google has ${places(inGoogle.get(tag))}`,
    ].filter((problem) => problem !== false);
  });
};

const editsInForce: Check = ({ edits, assistantNames }) => {
  const possible = possibleAfter(edits).map((edit) => edit?.name ?? FIRST_NAME);
  const [name = 'nothing', ...others] = new Set(assistantNames);
  if (others.length > 0) return [`The assistant is called both ${name} and ${others.join(' and ')}`];
  return possible.includes(name) ? [] : [`The owner expects ${possible.join(' or ')}, and the assistant is ${name}`];
};

const ownerTold: Check = ({ changes, series, emails, emailsCutOff, pushes }) => {
  const asked = [...byTag([...changes, ...series])];
  const heardAs = (heard: Heard): string[] =>
    asked.flatMap(([tag, [booking]]) => (booking?.heard === heard ? tag : []));
  const emailed = emails.map(({ tag }) => tag);
  const unmailed = heardAs('confirmed').filter((tag) => !emailed.includes(tag));
  return [
    ...(unmailed.length > emailsCutOff
      ? [`${emailsCutOff} emails were cut off, but ${unmailed.join(', ')} had none`]
      : []),
    ...[...groupBy(emails, ({ id }) => id)].flatMap(([id, copies]) =>
      copies.length > 1 ? `The email ${id} came ${copies.length} times` : [],
    ),
    ...heardAs('confirmed').flatMap((tag) => (pushes.includes(tag) ? [] : `${tag} was not pushed`)),
    ...heardAs('failed').flatMap((tag) =>
      [...emailed, ...pushes].includes(tag) ? `${tag} failed, and was announced` : [],
    ),
  ];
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
  const words = `${reply?.said ?? ''} ${reply?.instruction ?? ''}`;
  return !!reply?.status && SEVERAL_WORDS.test(words) && !INTERNALS.test(words);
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
  'Standing visits are whole or absent, as heard': seriesWhole,
  "The owner's last edit is in force everywhere": editsInForce,
  'The owner hears of each booking by push, and once by email': ownerTold,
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
