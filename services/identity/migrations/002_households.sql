alter table customers
  add company text,
  add notes text,
  -- The one of `phones` that takes texts.
  add mobile text,
  -- By number.
  add extensions jsonb not null default '{}',
  add other_emails text[] not null default '{}',
  -- A caller gave the email, so no code is sent to it.
  add email_spoken boolean not null default false,
  add email_since timestamptz not null default '-infinity',
  add language text,
  add trusted boolean not null default false,
  add revision integer not null default 1;
-- Until now a caller could replace an email, which always bound the call.
update customers set email_spoken = true
where email is not null and (source = 'call' or id in (select customer_id from bound_calls));

alter table caller_ids
  -- When the number last called, or the owner last entered it.
  add seen_at timestamptz,
  -- A caller added this holder to a number that already had one.
  add added boolean not null default false;
update caller_ids set seen_at = since;
alter table caller_ids alter seen_at set not null;

alter table bound_calls
  -- Whose call it is: the first customer to speak on it. Null when that is someone other than the number's holder.
  alter customer_id drop not null,
  add speaker_id text references customers on delete set null,
  add by_email boolean not null default true;
update bound_calls set speaker_id = customer_id;
create index on bound_calls (speaker_id);

-- The customers whom a call concerned. One who was not `named` was only taken for the caller, or guessed at.
create table call_people (
  site text not null,
  call_id text not null,
  customer_id text not null references customers on delete cascade,
  named boolean not null default false,
  created boolean not null default false,
  verified boolean not null default false,
  primary key (call_id, site, customer_id)
);
create index on call_people (customer_id);
insert into call_people (site, call_id, customer_id, named) select site, call_id, customer_id, true from bound_calls;

create table codes (
  seq bigint generated always as identity primary key,
  site text not null,
  call_id text not null,
  customer_id text not null references customers on delete cascade,
  hash text not null,
  tries integer not null default 0,
  sent_at timestamptz not null
);
create index on codes (call_id);
create index on codes (customer_id);
comment on table codes is 'private';

create table customer_changes (
  seq bigint generated always as identity primary key,
  site text not null,
  customer_id text not null references customers on delete cascade,
  kind text not null check (kind in ('added', 'changed', 'merged', 'undone')),
  -- The fields that differ.
  before jsonb not null,
  after jsonb not null,
  actor text,
  call_id text,
  at timestamptz not null
);
create index on customer_changes (customer_id, seq);

create table requests (
  id text primary key default gen_random_uuid(),
  site text not null,
  seq bigint generated always as identity,
  customer_id text not null references customers on delete cascade,
  call_id text not null,
  -- Whose code would grant it.
  asked_by text references customers on delete set null,
  change jsonb not null,
  status text not null default 'open' check (status in ('open', 'accepted', 'declined')),
  created_at timestamptz not null,
  settled_at timestamptz,
  settled_by text
);
create index on requests (site, seq);
create index on requests (site, seq) where status = 'open';
create index on requests (customer_id);
create index on requests (asked_by);

-- The customer that an id leads to: itself, or the one that it was merged into.
create function kept_id(text) returns text language sql stable strict as $$
  select coalesce((select customer_id from merged_ids where id = $1), $1)
$$;

create function holding(caller_ids) returns json language sql stable as $$
  select json_build_object(
    'since', extract(epoch from $1.since) * 1000, 'seen_at', extract(epoch from $1.seen_at) * 1000, 'added', $1.added)
$$;
