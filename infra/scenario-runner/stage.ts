import { join } from 'node:path';
import pLimit from 'p-limit';
import { valueAt } from '#libs/config/mapping.ts';
import { canSendCodes } from '#libs/config/sections/identity.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { OwnerEdits } from '#libs/contracts/settings.ts';
import { FakeServer } from '../fakes/fake-server.ts';
import { FakeMailServer } from '../fakes/mail.ts';
import { FakeSlack } from '../fakes/slack.ts';
import { FakeTwilio } from '../fakes/twilio.ts';
import { onShutdown } from '../shutdown.ts';
import { scratchNats, scratchPostgres } from '../world/servers.ts';
import { overlay } from '../world/site-content.ts';
import { startWorld, type World, type WorldOptions } from '../world/world.ts';
import { codeChannels } from './codes.ts';
import { folderOf } from './personas.ts';
import type { Scenario } from './scenario.ts';
import { Original } from './scratch-site.ts';

/** Foyer starts only with a site. Pollers stay idle, as no scenario waits for one. */
export const STAGE_WORLD: WorldOptions = {
  sites: { wings: { name: 'Wings', timezone: 'UTC', reception: {} } },
  pace: { tickMs: 250, longestPollMs: 3_600_000 },
};

// Foyer's deadlines run on the real clock, so a crowd would miss them on a slow machine.
const MOST_BUSY_CALLS = 3;

/** A scratch site, and which of its lines is called. */
export interface Setting {
  site: Site;
  line: Line;
}

/** One Foyer with fake vendors, on which each run of a scenario gets a site of its own. */
export class Stage {
  readonly world: World;
  readonly slack = new FakeSlack();
  readonly mail = new FakeMailServer();
  readonly twilio = new FakeTwilio();
  /** Stands in for the relay of every http opener. */
  readonly relay = new FakeServer();
  /** A signal came, so whatever fails from now on says nothing about Foyer. */
  isInterrupted = false;
  readonly #originals = new Map<string, Original>();
  readonly #inTurn = pLimit(MOST_BUSY_CALLS);
  #busyCalls = 0;
  #sitesMade = 0;

  constructor(world: World) {
    this.world = world;
    this.relay.app.post('/:site', async () => ({}));
  }

  async start(): Promise<this> {
    await Promise.all([this.slack.start(), this.twilio.start(), this.mail.start(), this.relay.start()]);
    // Foyer loads these when a site needs them, and sites come while calls are on. Loading holds up the whole process,
    // which on a busy machine would make another call miss its deadline.
    await Promise.all([import('@slack/bolt'), import('#services/gateway/vapi/mcp.ts')]);
    return this;
  }

  /** Makes a scenario's site, without serving it yet. */
  build({ siteDir, edits, business, source, call, world }: Scenario): Setting {
    const { slack } = world;
    const own = this.#original(siteDir, edits);
    const original = business ? this.#original(folderOf(business)) : own;
    const policy = business ? overlay(own.assistantsFor(original.site), world.policy) : world.policy;
    const { reception, door } = original.site;
    const line = call.line ?? (reception ? 'reception' : 'door');
    if (!original.site[line]) throw new SetupError(`${source}: call.line: This site has no ${line}.`);

    const number = ++this.#sitesMade;
    const id = `scratch-${number}`;
    const { vapi } = this.world;
    const opener = (policy.door as { opener?: string } | undefined)?.opener ?? door?.opener;
    const fakeDoor = {
      secret: this.world.secret(id, 'door'),
      ...(opener === 'http' && { relay: { url: `${this.relay.url}/${id}` } }),
      ...(slack === 'silent' && { approval_seconds: 1 }),
    };
    const sendsCodes = canSendCodes(original.site) || valueAt(policy, ['reception', 'identity']) === 'code';
    const fakes = {
      ...(sendsCodes && codeChannels(this, id)),
      vapi: { api_url: vapi.url, api_key: vapi.apiKey },
      ...(reception && { reception: { secret: this.world.secret(id, 'reception') } }),
      ...(door && { door: fakeDoor }),
      ...(slack !== 'none' && { slack: { ...this.slack.settings(), channel: `${this.slack.channel}${number}` } }),
    };
    try {
      return { site: original.copy(join(this.world.dir, id, id), policy, fakes), line };
    } catch (error) {
      throw error instanceof SetupError ? new SetupError(`${source}: world.policy: ${error.message}`) : error;
    }
  }

  /** The clock runs only while some call has work for Foyer, so that a slow model outlives no code or offer. */
  work<Result>(task: () => Promise<Result>): Promise<Result> {
    const { clock } = this.world;
    return this.#inTurn(() => {
      this.#busyCalls += 1;
      clock.resume();
      return task().finally(() => {
        if (--this.#busyCalls === 0) clock.pause();
      });
    });
  }

  serve(site: Site): void {
    const { sites } = this.world.foyer.runtime;
    sites.replace([...sites.all(), site]);
  }

  async stop(): Promise<void> {
    await Promise.all([this.slack.stop(), this.twilio.stop(), this.mail.stop(), this.relay.stop()]);
  }

  #original(dir: string, edits?: OwnerEdits): Original {
    const original = this.#originals.get(dir) ?? new Original(dir, edits);
    this.#originals.set(dir, original);
    return original;
  }
}

/** Does some work on a stage with servers of its own, and removes them afterwards or at Ctrl-C. */
export async function withStage<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
  const opening = startWorld(STAGE_WORLD, scratchNats(), scratchPostgres()).then((world) => new Stage(world));
  let closing: Promise<void> | undefined;
  const close = (stage: Stage): Promise<void> => (closing ??= stage.world.stop().finally(() => stage.stop()));
  const callOff = onShutdown(async (err) => {
    if (err) console.error(err);
    const stage = await opening;
    stage.isInterrupted = true;
    await close(stage);
    // A run that was cut short has not passed.
    process.exit(err ? 1 : 130);
  });
  try {
    const stage = await opening;
    return await stage
      .start()
      .then(work)
      .finally(() => close(stage));
  } finally {
    callOff();
  }
}
