import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import getPort from 'get-port';

const LOOPBACK = '127.0.0.1';
// Systems give ports from 32768 up to any program that asks, and to outgoing connections.
const [FIRST, LIMIT] = [12_000, 32_768];

/** Holds the UDP port of the same number while this process lives, which keeps other Foyers from choosing it. */
function claim(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createSocket('udp4').unref();
    socket.once('error', ({ code }: NodeJS.ErrnoException) => socket.close(() => resolve(code !== 'EADDRINUSE')));
    socket.bind(port, LOOPBACK, () => resolve(true));
  });
}

/** The wanted port if it is free. Else one that stays free until its server has started, and while that restarts. */
export async function freePort(host = LOOPBACK, wanted?: number): Promise<number> {
  const isFree = async (port: number): Promise<boolean> => (await getPort({ host, port })) === port;
  if (wanted && (await isFree(wanted))) return wanted;
  for (;;) {
    const port = randomInt(FIRST, LIMIT);
    if ((await claim(port)) && (await isFree(port))) return port;
  }
}
