-- What `count` was when the owner dismissed the alert, so that they can take that back.
alter table alerts add column dismissed_count integer not null default 0;
