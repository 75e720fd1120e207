import { setTimeout as sleep } from 'node:timers/promises';
import { hasButtons } from '#infra/fakes/slack.ts';
import { CALLBOX } from '../door/doorstep.ts';
import { Caller } from './caller.ts';
import type { Calls, Visit } from './history.ts';
import { nameOf } from './names.ts';
import type { Random } from './random.ts';
import type { Rig } from './rig.ts';
import { SITE_OF } from './vendors.ts';

const UNISSUED_PIN = '90817263';

/** What visitors and the team do at the door. */
export class DoorScenes {
  readonly #rig: Rig;
  readonly #calls: Calls;
  #serial = 0;

  constructor(rig: Rig, calls: Calls) {
    this.#rig = rig;
    this.#calls = calls;
  }

  /** Two visitors share a PIN that is good once, and a third gives one that was never issued. */
  async visitorsWithPass(random: Random): Promise<unknown> {
    const pass = String(41_000_000 + this.#serial++ * 37);
    // If this fails, the PIN is only one more that opens nothing.
    await this.#rig
      .request(random.pick(this.#rig.gateways), 'POST', `sites/${SITE_OF.door}/passes`, {
        kind: 'pin',
        value: pass,
        uses: 1,
      })
      .then(
        (response) => response.text(),
        () => {},
      );
    const giving = (pin: string, about: Partial<Visit>): Promise<void> =>
      this.#visit(random.fork(), 'verify_identity', { utterance: `My code is ${pin}` }, about);
    return Promise.all([giving(pass, { pass }), giving(pass, { pass }), giving(UNISSUED_PIN, {})]);
  }

  /** The team approves, denies or does not look. Two of them click at once. */
  visitorAsking(random: Random): Promise<void> {
    const { Slack } = this.#rig.vendors;
    const name = nameOf(this.#serial++);
    const decision = random.pick(['approve', 'approve', 'approve', 'deny', undefined] as const);
    return this.#visit(random, 'request_team_approval', { name }, {}, async (visit, asking) => {
      const isOver = asking.then(() => true);
      while (decision && !(await Promise.race([isOver, sleep(100)]))) {
        const message = Slack.messages.findLast((each) => each.text.endsWith(name) && hasButtons(each));
        if (!message) continue;
        visit.approved = decision === 'approve';
        const click = (user: string): Promise<unknown> =>
          Slack.click(`${random.pick(this.#rig.gateways).url}/slack/${SITE_OF.door}`, message, decision, { user });
        await Promise.allSettled(['UDANA', 'USAM'].map(click));
        return;
      }
    });
  }

  /** Each asks twice at once, as a model may, so that a second opening would show. */
  #visit(
    random: Random,
    tool: string,
    args: object,
    about: Partial<Visit>,
    meanwhile?: (visit: Visit, asking: Promise<unknown>) => Promise<void>,
  ): Promise<void> {
    const caller = new Caller(this.#rig, this.#calls, random, 'door', CALLBOX);
    const visit: Visit = { call: caller.id, ...about };
    this.#calls.visits.push(visit);
    return caller.ring(async () => {
      const asking = Promise.all([caller.tool(tool, args), caller.tool(tool, args)]);
      await meanwhile?.(visit, asking);
      visit.heardGranted = (await asking).some((result) => result?.status === 'granted');
    });
  }
}
