create table callbacks (
  site text not null,
  id text not null default gen_random_uuid(),
  seq bigint generated always as identity,
  call_id text not null,
  customer_id text,
  name text,
  phone text not null,
  team text not null,
  reason text not null,
  urgent boolean not null,
  created_at timestamptz not null,
  due_at timestamptz not null,
  escalated_at timestamptz,
  outbound_attempts integer not null default 0,
  outbound_call_ids text[] not null default '{}',
  closed_at timestamptz,
  closed_by text,
  note text,
  primary key (site, id)
);
create index on callbacks (site, seq);
create index on callbacks (site, due_at, seq) where closed_at is null;
create index on callbacks (site, call_id);
create index on callbacks (site, customer_id) where customer_id is not null;

-- A call is transferred at most once: its row is committed before the command is sent.
create table transfers (
  site text not null,
  call_id text not null,
  state text not null default 'sending',
  -- The callback to leave if the call's report says that nobody picked up.
  fallback json,
  claimed_at timestamptz not null,
  primary key (site, call_id)
);

comment on table transfers is 'private';
