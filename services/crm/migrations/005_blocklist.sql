-- A copy of identity's block list, for calls that come while identity cannot be asked.
create table blocklist (
  site text not null,
  phone_hash text not null,
  primary key (site, phone_hash)
);
comment on table blocklist is 'private';
