-- How each recent call was answered. Pruned once no report can still come.
create table answers (
  site text not null,
  call_id text not null,
  -- Null when the caller was turned away.
  greeting text,
  -- The call and the caller's number, for tools that are told only the call's id.
  call json,
  phone text,
  answered_at timestamptz not null,
  primary key (site, call_id)
);

-- What was said is kept apart, so that lists and statistics read narrow rows, and retention deletes whole ones.
create table calls (
  site text not null,
  call_id text not null,
  seq bigint generated always as identity,
  line text not null,
  channel text not null,
  phone text,
  customer_id text,
  -- Until a report says when the call began, this is the nearest time known.
  started_at timestamptz not null,
  ended_at timestamptz,
  seconds double precision,
  ended_reason text,
  outcome text not null,
  category text,
  sentiment text,
  cost double precision,
  cost_breakdown jsonb not null default '{}',
  primary key (site, call_id)
);
create index on calls (site, started_at, seq);
create index on calls (site, customer_id) where customer_id is not null;
create index on calls (site, phone) where phone is not null;

create table transcripts (
  site text not null,
  call_id text not null,
  summary text,
  transcript text,
  turns jsonb not null default '[]',
  tool_calls jsonb not null default '[]',
  -- A tsvector holds at most 1 MB. The first 100,000 characters are about two hours of speech.
  search tsvector not null generated always as (
    to_tsvector('english', left(coalesce(summary, '') || ' ' || coalesce(transcript, ''), 100000))) stored,
  primary key (site, call_id),
  foreign key (site, call_id) references calls on delete cascade
);
create index on transcripts using gin (search);

create table tool_log (
  site text not null,
  call_id text not null,
  tool_call_id text not null,
  tool text not null,
  status text not null,
  ms double precision not null,
  at timestamptz not null,
  primary key (site, call_id, tool_call_id, tool)
);
create index on tool_log using brin (at);

-- Every call that began at Vapi before `settled_until` has been stored or fed in.
create table poll_cursors (
  site text primary key,
  settled_until timestamptz not null
);

-- When each site last erased someone, by the database's clock.
create table last_erasures (
  site text primary key,
  at timestamptz not null
);

create table merges (
  site text not null,
  customer_id text not null,
  merged_into text not null,
  primary key (site, customer_id)
);

comment on table answers is 'private';
comment on table poll_cursors is 'private';
comment on table last_erasures is 'private';
