-- A row is now one problem, which its service resolves. Rows that read the same are listed as one, under `listed_as`.
alter table alerts
  add column listed_as text,
  add column kind text,
  add column detail text,
  add column until timestamptz,
  -- Of the latest fact that resolved it, and of the latest that raised it.
  add column resolved_stamp bigint not null default -1,
  add column raised_stamp bigint not null default 0;
update alerts set listed_as = id;
create index on alerts (site, last_at);
