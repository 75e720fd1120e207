-- A customer's row holds contact details. What identifies a caller is in caller_ids and email_checks.
-- Indexes lead with the value sought, not the site, so that no plan can walk a whole site to find one row.

create table customers (
  id text primary key,
  site text not null,
  seq bigint generated always as identity,
  name text not null,
  phones text[] not null,
  -- Those of `phones` that were only spoken.
  unverified_phones text[] not null,
  email text,
  addresses text[] not null,
  source text not null check (source in ('call', 'owner', 'import')),
  created_at timestamptz not null,
  -- Set with the tombstones. From then on the row is only waiting for its erasure to finish.
  erasing boolean not null default false,
  name_key text not null,
  search text not null
);
create index on customers (site, seq);
create index on customers (name_key, site);
create index on customers (email, site) where email is not null;
-- A short pending list, because a caller's own insert may be the one that has to flush it.
create index on customers using gin (search gin_trgm_ops) with (gin_pending_list_limit = 512);

create table caller_ids (
  site text not null,
  phone text not null,
  customer_id text not null references customers on delete cascade,
  since timestamptz not null,
  primary key (phone, site, customer_id)
);
create index on caller_ids (customer_id);

-- An email can verify only the first customer who gave it.
create table email_checks (
  site text not null,
  email text not null,
  customer_id text not null references customers on delete cascade,
  misses integer not null default 0,
  missed_at timestamptz not null default '-infinity',
  primary key (email, site)
);
create index on email_checks (customer_id);

-- Calls on which it took more than caller id to know the customer, or that changed their file.
create table bound_calls (
  site text not null,
  call_id text not null,
  customer_id text not null references customers on delete cascade,
  primary key (call_id, site)
);
create index on bound_calls (customer_id);

create table merged_ids (
  id text primary key,
  site text not null,
  customer_id text not null references customers on delete cascade
);
create index on merged_ids (customer_id);

create table duplicates (
  seq bigint generated always as identity primary key,
  site text not null,
  customer_id text not null references customers on delete cascade,
  other_id text not null references customers on delete cascade,
  reason text not null check (reason in ('email', 'phone', 'name')),
  dismissed boolean not null default false,
  unique (customer_id, other_id)
);
create index on duplicates (other_id);
create index on duplicates (site, seq) where not dismissed;

create table blocked_numbers (
  site text not null,
  phone text not null,
  note text,
  created_at timestamptz not null,
  primary key (site, phone)
);

create table tombstones (
  site text not null,
  kind text not null check (kind in ('call', 'customer', 'phone')),
  -- The id, or the keyed hash of the number.
  key text not null,
  -- For a number: calls from it that began by this time are erased.
  erased_at timestamptz not null,
  primary key (key, site, kind)
);
comment on table tombstones is 'private';

create table tombstone_keys (
  site text primary key,
  secret text not null default gen_random_uuid()::text || gen_random_uuid()::text
);
comment on table tombstone_keys is 'private';

create function phone_hash(text, text) returns text language sql stable strict as $$
  select encode(sha256(convert_to(secret || $2, 'utf8')), 'hex') from tombstone_keys where site = $1
$$;
