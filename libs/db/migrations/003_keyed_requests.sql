-- Owner API requests that came with an Idempotency-Key.
create table keyed_requests (
  site text not null,
  -- A hash of the sender, the route and their key.
  key text not null,
  -- A hash of the request's fields, which a repeat must share.
  fingerprint text not null,
  -- Null while the first request runs, and for good if its outcome was lost.
  reply json,
  -- Until when the first request may still commit.
  running_until timestamptz not null,
  primary key (key, site)
);
comment on table keyed_requests is 'private';
