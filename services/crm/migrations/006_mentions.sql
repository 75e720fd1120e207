-- An erasure looks for a person's numbers and name in everyone's callbacks and messages.
create index on callbacks (phone, site);
create index on callbacks using hash (lower(name));
create index on inbox using hash (lower(name)) where kind = 'message';
