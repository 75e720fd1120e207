-- The installation's one VAPID key pair. Every subscription is bound to it.
create table push_keys (
  only_row boolean primary key default true check (only_row),
  public_key text not null,
  private_key text not null
);
comment on table push_keys is 'private';

create table push_devices (
  id uuid primary key default gen_random_uuid(),
  account_id uuid not null references accounts on delete cascade,
  -- Signing out ends its pushes. A session that only lapses does not, as someone may rely on pushes alone.
  session_hash bytea not null,
  endpoint text not null unique,
  p256dh text not null,
  auth text not null,
  added_at timestamptz not null
);
create index on push_devices (account_id);
comment on table push_devices is 'private';

create table push_choices (
  site text not null,
  account_id uuid not null references accounts on delete cascade,
  topics text[] not null,
  door_hours json,
  primary key (site, account_id)
);
comment on table push_choices is 'private';
