import { setTimeout as sleep } from 'node:timers/promises';
import type { ReachySettings } from '#libs/config/sections/room.ts';
import type { Fact, FactOf } from '#libs/contracts/facts.ts';
import type { robotFeed } from '#libs/contracts/notifier.ts';
import { Robot } from './robot.ts';

type DoorNews = FactOf<ReturnType<typeof robotFeed>['types'][number]>;

// Later than this, a move would tell the room something that is no longer so.
const STALE_MS = 15_000;
const POLL_MS = 100;

function moveFor(news: DoorNews, { moves }: ReachySettings): string | undefined {
  if (news.type === 'approval.requested') return moves.pending;
  if (news.type === 'visit.decided' && news.data.decision !== 'transfer') return moves[news.data.decision];
  return undefined;
}

/** Plays a fact's move, if it has one, once the robot is still. Gives whether it did. */
export async function perform(
  settings: ReachySettings,
  fact: Fact,
  now: () => Date,
  stop: AbortSignal,
): Promise<boolean> {
  const move = moveFor(fact as DoorNews, settings);
  const isWanted = (): boolean => !stop.aborted && now().getTime() - Date.parse(fact.at) < STALE_MS;
  if (!move || !isWanted()) return false;
  const robot = new Robot(settings.url);
  await robot.wake();
  while (isWanted() && (await robot.isMoving())) await sleep(POLL_MS);
  if (!isWanted()) return false;
  await robot.play(move);
  return true;
}
