-- What imports write down for themselves: reports, and what a dry run would have stored. None of it need survive a crash.
create unlogged table import_scratch (
  site text not null,
  run text not null,
  key text collate "C" not null,
  member text collate "C" not null,
  value json,
  made_at timestamptz not null default now(),
  primary key (run, key, member, site)
);
comment on table import_scratch is 'private';
