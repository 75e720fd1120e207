-- More than one person spoke on the call, so it is wholly nobody's.
alter table bound_calls add shared boolean not null default false;
