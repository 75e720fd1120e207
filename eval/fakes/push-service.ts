import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  type ECDH,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from 'node:crypto';
import { FakeServer } from '#infra/fakes/fake-server.ts';
import type { Subscription } from '#libs/contracts/console.ts';
import type { PushMessage } from '#services/console/push/message.ts';

export interface PushedDevice {
  subscription: Subscription;
  messages: (PushMessage & { ttl: number; urgency: string })[];
  /** It answers 410, as for an app that was removed. */
  gone: boolean;
}

interface Secrets {
  ecdh: ECDH;
  auth: Buffer;
  /** The only key that may push to it. */
  serverKey: string;
}

function derive(secret: Buffer, salt: Buffer, info: Buffer | string, length: number): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, salt, info, length));
}

/** RFC 8291, on the one record that RFC 8188 frames. */
function decrypt(body: Buffer, { ecdh, auth }: Secrets): string {
  const salt = body.subarray(0, 16);
  const senderKey = body.subarray(21, 21 + body.readUInt8(20));
  const record = body.subarray(21 + senderKey.length);
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), ecdh.getPublicKey(), senderKey]);
  const secret = derive(ecdh.computeSecret(senderKey), auth, info, 32);
  const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
  const decipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
  decipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292: signed by the subscription's key, for this origin, with a contact, and good for at most a day. */
function isVapid(authorization: string, serverKey: string, origin: string): boolean {
  const [, header, claims = '', signature = '', k] = /^vapid t=(.+)\.(.+)\.(.+), ?k=(.+)$/.exec(authorization) ?? [];
  if (k !== serverKey) return false;
  const point = Buffer.from(k, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const isSigned = verify(
    'sha256',
    Buffer.from(`${header}.${claims}`),
    { key, dsaEncoding: 'ieee-p1363' },
    Buffer.from(signature, 'base64url'),
  );
  const { aud, exp, sub } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  const lifeSeconds = exp - Date.now() / 1000;
  return isSigned && aud === origin && /^(mailto|https):/.test(sub) && lifeSeconds > 0 && lifeSeconds <= 86_400;
}

/** A push service and the browsers behind it, written from the RFCs with nothing of the sender's library. */
export class FakePushService extends FakeServer {
  readonly #devices = new Map<string, { device: PushedDevice; secrets: Secrets }>();

  constructor() {
    super();
    this.app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );
    this.app.post<{ Params: { id: string }; Body: Buffer }>('/push/:id', async ({ params, headers, body }, reply) => {
      const found = this.#devices.get(params.id);
      if (!found || found.device.gone) return reply.code(410).send();
      if (!isVapid(headers.authorization ?? '', found.secrets.serverKey, this.url)) return reply.code(403).send();
      if (body.length > 4096) return reply.code(413).send();
      if (headers['content-encoding'] !== 'aes128gcm' || !headers.ttl) return reply.code(400).send();
      found.device.messages.push({
        ...JSON.parse(decrypt(body, found.secrets)),
        ttl: Number(headers.ttl),
        urgency: headers.urgency,
      });
      return reply.code(201).send();
    });
  }

  subscribe(serverKey: string): PushedDevice {
    const id = randomUUID();
    const secrets = { ecdh: createECDH('prime256v1'), auth: randomBytes(16), serverKey };
    const keys = { p256dh: secrets.ecdh.generateKeys('base64url'), auth: secrets.auth.toString('base64url') };
    const device = { subscription: { endpoint: `${this.url}/push/${id}`, keys }, messages: [], gone: false };
    this.#devices.set(id, { device, secrets });
    return device;
  }
}
