import type { FakeSlack } from '#infra/fakes/slack.ts';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import type { Installation } from './installation.ts';
import type { Shots } from './shots.ts';

/** What most parts of the benchmark share: one installation, and its filled site of the usual size. */
export interface Stage {
  installation: Installation;
  usual: Shots;
  vapi: FakeVapi;
  slack: FakeSlack;
}
