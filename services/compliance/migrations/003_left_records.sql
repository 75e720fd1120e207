-- The records that may have been theirs and were not erased, by id. Null until the erasure has looked for them.
alter table erasures add left_records jsonb default '[]';
create index on erasures (customer_id);
