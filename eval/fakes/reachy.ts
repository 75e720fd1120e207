import { randomUUID } from 'node:crypto';
import { FakeServer } from '#infra/fakes/fake-server.ts';

const LIBRARY = 'pollen-robotics/reachy-mini-emotions-library';
const MOVES = ['attentive1', 'curious1', 'inquiring1', 'welcoming1', 'welcoming2', 'yes1', 'no1', 'sad1', 'oops1'];
const MOVE_MS = 60;

/** A Reachy Mini's daemon. It boots asleep, has no queue, and answers 200 to a move whether or not it moves. */
export class FakeReachy extends FakeServer {
  /** The library's moves that it really made. */
  readonly played: string[] = [];
  /** How many moves began while another ran. */
  clashes = 0;
  #motors = 'disabled';
  #stillAt = 0;

  constructor() {
    super();
    this.app.get('/api/daemon/status', async () => ({ state: 'running' }));
    this.app.get('/api/motors/status', async () => ({ mode: this.#motors }));
    this.app.post('/api/motors/set_mode/enabled', async () => {
      this.#motors = 'enabled';
      return { status: 'motors changed to enabled mode' };
    });
    this.app.get('/api/move/running', async () => (Date.now() < this.#stillAt ? [{ uuid: randomUUID() }] : []));
    this.app.get(`/api/move/recorded-move-datasets/list/${LIBRARY}`, async () => MOVES);
    this.app.post('/api/move/play/wake_up', async () => this.#begin());
    for (const move of MOVES) {
      this.app.post(`/api/move/play/recorded-move-dataset/${LIBRARY}/${move}`, async () => {
        if (this.#motors === 'enabled') this.played.push(move);
        return this.#begin();
      });
    }
  }

  #begin(): { uuid: string } {
    if (Date.now() < this.#stillAt) this.clashes += 1;
    this.#stillAt = Date.now() + MOVE_MS;
    return { uuid: randomUUID() };
  }
}
