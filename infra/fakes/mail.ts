import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { FakeServer } from './fake-server.ts';

/** Just enough SMTP to take messages. Each passes through the fake's own HTTP route, and so meets its faults. */
export class FakeMailServer extends FakeServer {
  /** With their headers, as they were sent. */
  readonly messages: string[] = [];
  readonly #smtp = createServer(
    (socket) => void this.#converse(socket.on('error', () => {})).catch(() => socket.destroy()),
  );

  constructor() {
    super();
    this.app.post<{ Body: string }>('/', async ({ body }, reply) => {
      this.messages.push(body);
      return reply.code(201).send();
    });
  }

  override async start(): Promise<this> {
    await once(this.#smtp.listen(0, '127.0.0.1'), 'listening');
    return super.start();
  }

  override stop(): Promise<void> {
    this.#smtp.close();
    return super.stop();
  }

  /** A site file's `email` section. */
  settings(): object {
    return { smtp_url: `smtp://127.0.0.1:${(this.#smtp.address() as AddressInfo).port}`, from: 'foyer@example.com' };
  }

  async #converse(socket: Socket): Promise<void> {
    let message: string[] | undefined;
    socket.write('220 Ready\r\n');
    for await (const line of createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (!message) {
        message = line === 'DATA' ? [] : undefined;
        socket.write(message ? '354 Go on\r\n' : '250 OK\r\n');
      } else if (line === '.') {
        const { status } = await fetch(this.url, { method: 'POST', body: message.join('\n') });
        socket.write(status === 201 ? '250 Taken\r\n' : '451 Try later\r\n');
        message = undefined;
      } else message.push(line);
    }
  }
}
