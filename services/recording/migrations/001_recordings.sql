-- A row stays after its audio is deleted, so that a late report cannot archive the call again.
create table recordings (
  site text not null,
  call_id text not null,
  state text not null check (state in ('pending', 'missing', 'archived', 'declined', 'expired', 'erased')),
  recorded_at timestamptz not null,
  -- Set before the first byte is written, so that a deletion also finds what a crash left behind.
  store text check (store in ('local', 's3')),
  path text,
  content_type text,
  size bigint,
  sha256 text,
  archived_at timestamptz,
  link_key uuid not null default gen_random_uuid(),
  primary key (site, call_id)
);
create index on recordings (site, recorded_at) where state in ('pending', 'archived');

comment on column recordings.link_key is 'private';
