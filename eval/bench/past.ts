// A site's past is written directly, as playing its calls would take many minutes.
import { randomInt } from 'node:crypto';
import type { Installation } from './installation.ts';
import { conversation, type Shots } from './shots.ts';

/** A year of finished calls, one for each customer. */
export async function insertCalls(installation: Installation, { site, customers }: Shots): Promise<void> {
  const texts = Array.from({ length: 500 }, () =>
    conversation(6 + randomInt(10))
      .map(({ message }) => message)
      .join('\n'),
  );
  await installation.sql(`
    insert into crm.calls (site, call_id, line, channel, phone, customer_id, started_at, seconds, outcome, cost)
    select site, 'call-' || n, 'reception', 'phone', '+1727' || (1999999 + n), id,
      now() - n * interval '1 year' / ${customers}, 120, (array['booked', 'no_action', 'cancelled'])[1 + n % 3], 0.3
    from (select site, id, row_number() over () as n from identity.customers where site = '${site}') customers;
    insert into crm.transcripts (site, call_id, summary, transcript)
    select '${site}', 'call-' || n, case when n % 997 = 0 then 'An alligator is in the pond.' else 'Asked for a visit.' end,
      ('{${texts.map((text) => `"${text}"`)}}'::text[])[1 + n % ${texts.length}]
    from generate_series(1, ${customers}) n`);
}

/** What those calls left in the owner's lists. The owner has dealt with all but one item in fifty. */
export async function insertAftermath(installation: Installation, { site }: Shots): Promise<void> {
  await installation.sql(`
    create temporary table past as
    select site, call_id, customer_id, phone, started_at as at, n, case when n / 10 % 50 > 0 then started_at end as done
    from (select *, row_number() over (order by started_at) as n from crm.calls where site = '${site}') calls order by n;

    insert into crm.inbox (site, id, kind, call_id, customer_id, phone, text, created_at, closed_at)
    select site, gen_random_uuid(), (array['message', 'text', 'lead'])[1 + n % 10], call_id, customer_id, phone,
      'The side gate is open.', at, done
    from past where n % 10 < 3;
    insert into crm.callbacks (site, call_id, customer_id, phone, team, reason, urgent, created_at, due_at, closed_at)
    select site, call_id, customer_id, phone, 'office', 'About an invoice', false, at, at, done from past where n % 10 = 3;
    insert into identity.requests (site, customer_id, call_id, change, status, created_at, settled_at)
    select site, customer_id, call_id, '{"kind": "details", "name": "Lee Park"}',
      case when done is null then 'open' else 'accepted' end, at, done
    from past where n % 10 = 4;

    insert into outreach.emails (site, key, kind, address, subject, status, tried_at, call_id, customer_id)
    select site, call_id, 'booked', 'c' || n || '@example.com', 'Your visit', 'sent', at, call_id, customer_id from past;
    insert into outreach.texts (site, key, kind, phone, body, status, tried_at, call_id, customer_id)
    select site, call_id, 'booked', phone, 'You are booked.', 'delivered', at, call_id, customer_id from past;
    insert into outreach.replies (site, id, phone, body, customer_id, received_at, read_at)
    select site, call_id, phone, 'See you then.', customer_id, at, done from past where n % 10 = 1;
    insert into compliance.consents (site, call_id, line, phone, disclosure, started_at, logged_at)
    select site, call_id, 'reception', phone, 'given', at, at from past`);
}
