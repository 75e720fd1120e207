-- What is being spoken on each recent call.
create table call_languages (
  site text not null,
  call_id text not null,
  language text not null,
  at timestamptz not null,
  primary key (call_id, site)
);
comment on table call_languages is 'private';

create index on requests (site, (status = 'open'), created_at, id collate "C");
