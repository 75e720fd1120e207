-- Every service's schema has these three tables. call_id and customer_id let erasure find a person's rows.

create table outbox (
  seq bigint generated always as identity primary key,
  site text not null,
  call_id text,
  customer_id text,
  subject text not null,
  fact json not null
);

create table tool_results (
  site text not null,
  call_id text not null,
  tool text not null,
  tool_call_id text not null,
  result json not null,
  stored_at timestamptz not null,
  primary key (site, call_id, tool, tool_call_id)
);
create index on tool_results using brin (stored_at);

create table jobs (
  site text not null,
  kind text not null,
  key text not null,
  call_id text,
  customer_id text,
  payload json not null,
  due_at timestamptz not null,
  -- Rises when a job is scheduled again, so that a run in progress does not finish the newer one.
  version integer not null default 1,
  attempts integer not null default 0,
  leased_until timestamptz not null default '-infinity',
  primary key (site, kind, key)
);
create index on jobs (due_at);

comment on table outbox is 'private';
comment on table tool_results is 'private';
comment on table jobs is 'private';
