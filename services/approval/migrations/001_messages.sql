-- Where each message went, so that it is posted once and can be changed later. Its words are not kept.
create table messages (
  site text not null,
  -- An approval's id, or the uid of the fact that the message tells of.
  key text not null,
  channel text not null,
  ts text not null,
  call_id text,
  customer_id text,
  posted_at timestamptz not null,
  primary key (site, key)
);
create index on messages (site, call_id) where call_id is not null;
create index on messages (site, customer_id) where customer_id is not null;

-- A signed request stays valid for minutes, so each command that changes something is taken once.
create table taken_commands (
  site text not null,
  signature text not null,
  taken_at timestamptz not null default now(),
  primary key (site, signature)
);
comment on table taken_commands is 'private';
