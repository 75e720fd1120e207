create table appointments (
  site text not null,
  id text not null,
  status text not null check (status in ('booked', 'cancelled', 'done', 'no_show')),
  -- Null once the customer has been erased.
  customer_id text,
  service text not null,
  crew text not null,
  start_time timestamptz not null,
  end_time timestamptz not null,
  -- The end of the buffer, from which the crew is free again.
  free_at timestamptz not null,
  -- An import or a move in Google may put a job on top of another. It still blocks its time.
  clashes boolean not null,
  address text,
  -- Why the owner should look at the address.
  address_flag text,
  notes text,
  answers jsonb not null,
  source text not null,
  call_id text,
  -- Names the row of a file that it came from, so that a second import knows it even after a move.
  import_key text,
  revision integer not null,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  primary key (id, site),
  check (start_time < end_time and end_time <= free_at),
  -- The backstop against double booking. Its index also serves every search for busy time.
  constraint one_job_at_a_time exclude using gist (
    hashtextextended(site, 0) with =,
    tstzrange(start_time, free_at) with &&,
    crew with =,
    (case when clashes then id else '' end) with =
  ) where (status <> 'cancelled')
);
-- No index here answers a plain `site = …` alone. For a site that is newer than the statistics, the planner expects
-- one row from any such index, and may then read the whole site for each lookup.
create index on appointments (site collate "C", start_time, id);
create index on appointments (customer_id, site, start_time);
create index on appointments (created_at, site);
create unique index on appointments (import_key, site) where import_key is not null;
comment on column appointments.import_key is 'private';

-- What each call did to the calendar.
create table call_changes (
  site text not null,
  call_id text not null,
  seq bigint generated always as identity,
  appointment_id text not null,
  change text not null,
  primary key (site, call_id, seq)
);

create table time_off (
  site text not null,
  id text not null,
  -- Null is every crew.
  crew text,
  start_time timestamptz not null,
  end_time timestamptz not null,
  reason text,
  primary key (site, id),
  check (start_time < end_time)
);
create index on time_off (site, end_time);

-- Merges may be heard of in any order, so each is kept to find where a later one leads.
create table merges (
  site text not null,
  customer_id text not null,
  merged_into text not null,
  primary key (site, customer_id)
);

create table keys (
  site text not null,
  purpose text not null,
  key text not null,
  primary key (site, purpose)
);
comment on table keys is 'private';
