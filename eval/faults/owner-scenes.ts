import { setTimeout as sleep } from 'node:timers/promises';
import { changeSettings } from '#libs/contracts/settings.ts';
import type { Calls, Heard } from './history.ts';
import { nameOf } from './names.ts';
import type { Random } from './random.ts';
import type { Rig } from './rig.ts';
import { SITE_OF } from './vendors.ts';

function heardAs(response: Response | undefined): Heard {
  if (!response || response.status === 504) return 'unknown';
  return response.ok ? 'confirmed' : 'failed';
}

/** What the owner does meanwhile. */
export class OwnerScenes {
  readonly #rig: Rig;
  readonly #calls: Calls;
  #isEditing = false;

  constructor(rig: Rig, calls: Calls) {
    this.#rig = rig;
    this.#calls = calls;
  }

  /** Edits are made one after another, so that their order is known. */
  async renameAssistant(random: Random): Promise<void> {
    if (this.#isEditing) return;
    this.#isEditing = true;
    const name = nameOf(this.#calls.edits.length);
    const patch = { reception: { assistant_name: name } };
    const sending = this.#rig.request(
      random.pick(this.#rig.gateways),
      'PATCH',
      `sites/${SITE_OF.reception}/settings`,
      patch,
    );
    const heard = heardAs(await sending.catch(() => undefined));
    this.#calls.edits.push({ name, heard });
    // Until its deadline, an edit whose answer was lost may still be saved.
    if (heard === 'unknown') await sleep(changeSettings.timeoutMs);
    this.#isEditing = false;
  }
}
