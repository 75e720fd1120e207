alter table credentials
  drop constraint credentials_kind_check,
  add constraint credentials_kind_check check (kind in ('link', 'device', 'session', 'token'));

-- A site's owner has made a link for this account, and so may be signed in as it.
alter table accounts add column linked_by_owner boolean not null default false;
