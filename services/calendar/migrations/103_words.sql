-- An erasure looks for a person's name in everyone's appointments.
create index on appointments using gin (lower(service || ' ' || coalesce(notes, '')) gin_trgm_ops)
  with (gin_pending_list_limit = 256);
