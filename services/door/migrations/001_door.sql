create table doors (
  site text primary key,
  enabled boolean not null default true,
  switched_by text,
  -- Rises with each change to the passes or the block list, so that a replica knows when its copy is behind.
  version bigint not null default 0,
  -- Until then, an open console is somebody to ask.
  watched_until timestamptz
);

create table passes (
  id uuid primary key default gen_random_uuid(),
  seq bigint generated always as identity,
  site text not null,
  -- The door's version when the pass was added.
  version bigint not null,
  kind text not null check (kind in ('word', 'name', 'pin')),
  value text not null,
  label text,
  host text,
  valid_from timestamptz not null,
  valid_until timestamptz,
  schedule json,
  uses integer,
  used integer not null default 0 check (used <= uses),
  after_hours boolean not null,
  -- Set on a word of the day.
  word_day date,
  revoked_at timestamptz,
  created_by text
);
create index on passes (site, seq);
create index on passes (site, version);
create index on passes (site, valid_until);
create index on passes (site, valid_until) where after_hours;
create index on passes (site, lower(value));
create unique index on passes (site, word_day) where word_day is not null and revoked_at is null;
comment on table passes is 'private';

create table blocks (
  id uuid primary key default gen_random_uuid(),
  seq bigint generated always as identity,
  site text not null,
  name text not null,
  note text,
  created_at timestamptz not null,
  created_by text
);
create index on blocks (site, seq);

-- One row for each call: its guesses, its approval, its grant and its line in the log.
create table visits (
  site text not null,
  call_id text not null,
  seq bigint generated always as identity,
  at timestamptz not null,
  ended boolean not null default false,
  greeting text,

  visitor text,
  host text,
  note text,
  concern text,
  -- Hashes of every name that the visitor gave, by which erasure finds the call.
  name_hashes text[] not null default '{}',

  misses integer not null default 0,
  missed_at timestamptz,
  -- The tool calls that were counted, so that a repeat is not counted again.
  missed_calls text[] not null default '{}',

  approval_id uuid,
  asked_at timestamptz,
  expires_at timestamptz,
  outcome text check (outcome in ('approved', 'denied', 'timed_out', 'hung_up', 'failed')),

  decision text check (decision in ('granted', 'denied', 'transfer')),
  reason text,
  pass_id uuid,
  decided_by text,
  -- Set while a replica is opening the door or transferring the call.
  acting_until timestamptz,
  opener text,
  opening text check (opening in ('accepted', 'refused', 'not_sent', 'unknown')),
  transferred boolean not null default false,
  -- The call's report did not agree with the decision, and the owner has been told.
  flagged boolean not null default false,

  -- The control URL and the call's token, kept only while the call lasts.
  call json,
  server json,

  primary key (site, call_id)
);
create index on visits (site, seq);
create index on visits (site, missed_at) where missed_at is not null;
create index on visits (site, at) where call is not null;
create index on visits (site, expires_at) where approval_id is not null and outcome is null;
create unique index on visits (approval_id) where approval_id is not null;
comment on column visits.name_hashes is 'private';
comment on column visits.call is 'private';
comment on column visits.server is 'private';
