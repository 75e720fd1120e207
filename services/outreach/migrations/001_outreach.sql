-- The present answer for each number. The history is compliance's.
create table consents (
  site text not null,
  phone text not null,
  text_ok boolean not null,
  source text not null check (source in ('call', 'reply', 'carrier', 'owner')),
  changed_at timestamptz not null,
  call_id text,
  customer_id text,
  primary key (site, phone)
);
create index on consents (site, customer_id) where customer_id is not null;

-- A row is written before Twilio is asked, as Twilio has no idempotency key.
create table texts (
  id bigint generated always as identity,
  site text not null,
  key text not null,
  kind text not null,
  phone text not null,
  body text not null,
  status text not null check (status in ('sending', 'waiting', 'sent', 'delivered', 'failed')),
  error text,
  twilio_sid text,
  tried_at timestamptz not null,
  call_id text,
  customer_id text,
  primary key (site, key)
);
create index on texts (site, id);
create index on texts (site, twilio_sid);

-- The owner's notices that have been raised, so that none is raised twice.
create table raised_notices (
  site text not null,
  key text not null,
  raised_at timestamptz not null,
  primary key (site, key)
);

create table deliveries (
  seq bigint generated always as identity,
  site text not null,
  id text not null,
  webhook text not null,
  type text not null,
  occurred_at timestamptz not null,
  data json not null,
  status text not null default 'pending' check (status in ('pending', 'delivered', 'failed')),
  attempts integer not null default 0,
  result text,
  created_at timestamptz not null,
  tried_at timestamptz,
  call_id text,
  customer_id text,
  primary key (site, id)
);
create index on deliveries (site, seq);
create index on deliveries (site, status, seq);
