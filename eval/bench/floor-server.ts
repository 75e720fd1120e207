// The least that any back end must do: parse a body, and run one indexed SELECT, directly or through one NATS hop.
import Fastify from 'fastify';
import pg from 'pg';
import { z } from 'zod';
import { connectBus } from '#libs/bus/connection.ts';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query(`
  create table if not exists public.floor as
  select '+1727' || (2000000 + n) as phone, 'Customer ' || n as name from generate_series(0, 9999) n;
  create unique index if not exists floor_phone on public.floor (phone)`);

const body = z.object({ message: z.object({ call: z.object({ customer: z.object({ number: z.string() }) }) }) });
const phoneIn = (json: unknown): string => body.parse(json).message.call.customer.number;

async function lookUp(phone: string): Promise<unknown> {
  return (await pool.query({ name: 'floor', text: 'select name from public.floor where phone = $1', values: [phone] }))
    .rows[0];
}

const { nats } = await connectBus(process.env.NATS_URL ?? '', 'floor');
nats.subscribe('floor', {
  callback: (_error, message) => void lookUp(message.json()).then((row) => message.respond(JSON.stringify(row))),
});

const app = Fastify();
app.post('/direct', (request) => lookUp(phoneIn(request.body)));
app.post('/hop', async (request) =>
  (await nats.request('floor', JSON.stringify(phoneIn(request.body)), { timeout: 5000 })).json(),
);
console.log(await app.listen({ host: '127.0.0.1', port: 0 }));
