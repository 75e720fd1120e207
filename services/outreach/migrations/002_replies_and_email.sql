alter table consents
  drop constraint consents_source_check,
  add check (source in ('call', 'spoken', 'reply', 'carrier', 'owner')),
  -- Whether the number has ever written to the site, and the key of the one text that it may get until it has.
  add column replied boolean not null default false,
  add column only_text text;
create index on consents (site, call_id) where call_id is not null;

-- What a text told of an appointment, so that the same news never goes twice.
alter table texts add column appointment_id text, add column news text;
create index on texts (site, appointment_id) where appointment_id is not null;
create index on texts (site, phone, id);

-- The id is Twilio's.
create table replies (
  seq bigint generated always as identity,
  site text not null,
  id text not null,
  phone text not null,
  body text not null,
  meaning text check (meaning in ('stop', 'start', 'doubtful')),
  customer_id text,
  received_at timestamptz not null,
  read_at timestamptz,
  primary key (site, id)
);
create index on replies (site, seq);
create index on replies (site, seq) where read_at is null;
create index on replies (site, phone, seq);

-- Each notice that a caller caused, and whether the ceiling on pages let it be texted.
create table pages (
  site text not null,
  notice text not null,
  caller text not null,
  has_caller_id boolean not null,
  urgent boolean not null,
  texted boolean not null,
  call_id text,
  customer_id text,
  raised_at timestamptz not null,
  primary key (site, notice)
);
create index on pages (site, raised_at);
create index on pages (site, call_id);

-- Reminders that the clock said were too late. They are planned again if it turns out to have been wrong.
create table late_reminders (
  site text not null,
  appointment_id text not null,
  start_time timestamptz not null,
  call_id text,
  customer_id text,
  primary key (site, start_time, appointment_id)
);

create table emails (
  id bigint generated always as identity,
  site text not null,
  key text not null,
  kind text not null,
  address text not null,
  subject text not null,
  status text not null check (status in ('sending', 'waiting', 'sent', 'failed')),
  error text,
  tried_at timestamptz not null,
  appointment_id text,
  news text,
  call_id text,
  customer_id text,
  primary key (site, key)
);
create index on emails (site, id);
create index on emails (site, appointment_id) where appointment_id is not null;
create index on emails (site, address) where kind = 'sign_in';

create table address_key as select gen_random_uuid()::text || gen_random_uuid()::text as secret;
comment on table address_key is 'private';

create function hash_address(text) returns text language sql stable strict as $$
  select encode(sha256(convert_to(secret || $1, 'utf8')), 'hex') from address_key
$$;

-- An address is kept as a keyed hash, so that an unsubscription can outlast an erasure.
create table email_choices (
  site text not null,
  address_hash text not null,
  token uuid not null unique default gen_random_uuid(),
  -- Null until they have pressed a button.
  wanted boolean,
  only_email text,
  language text not null,
  customer_id text,
  primary key (site, address_hash)
);
create index on email_choices (site, customer_id);
comment on column email_choices.token is 'private';

-- An export, an erasure and a merge find a person's rows by these.
create index on texts (customer_id, call_id);
create index on emails (customer_id, call_id);
create index on deliveries (customer_id, call_id);
create index on replies (customer_id);
