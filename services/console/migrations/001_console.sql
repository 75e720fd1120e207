-- An account may span sites, so these two tables belong to the installation.
create table accounts (
  id uuid primary key default gen_random_uuid(),
  kind text not null check (kind in ('user', 'token')),
  name text not null,
  role text not null check (role in ('owner', 'viewer')),
  -- "all", or an array of site ids.
  sites jsonb not null,
  created_at timestamptz not null,
  last_seen_at timestamptz
);
create unique index accounts_by_name on accounts (kind, lower(name));
comment on table accounts is 'private';

create table credentials (
  hash bytea primary key,
  account_id uuid not null references accounts on delete cascade,
  kind text not null check (kind in ('link', 'session', 'token')),
  used_at timestamptz,
  expires_at timestamptz
);
create index credentials_by_account on credentials (account_id);
comment on table credentials is 'private';

create table actions (
  id bigint generated always as identity primary key,
  site text not null,
  uid uuid not null unique default gen_random_uuid(),
  at timestamptz not null,
  actor text not null,
  route text not null,
  target text,
  choices jsonb not null
);
create index actions_newest on actions (site, id);
create index actions_by_time on actions (site, at);

create table alerts (
  site text not null,
  id text not null,
  service text not null,
  step text not null,
  message text not null,
  -- Zero once dismissed.
  count integer not null,
  call_ids text[] not null,
  -- The latest facts counted, so that a second delivery is not.
  uids uuid[] not null,
  last_at timestamptz not null,
  primary key (site, id)
);
