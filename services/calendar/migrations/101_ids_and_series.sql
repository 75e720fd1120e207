-- `service` and `crew` stay as labels, for readers and for work whose crew is gone. An id is at first the name.
alter table appointments
  add column service_id text,
  add column crew_id text,
  -- The customer who booked it for another.
  add column booked_by text,
  -- The arrival that was promised, if it is wider than the planned start.
  add column window_start timestamptz,
  add column window_end timestamptz,
  -- What the caller was told.
  add column terms jsonb not null default '[]',
  -- The rules that it is known to break, and that the owner has no need to hear of.
  add column accepted jsonb not null default '[]',
  add column series_id text,
  add column repeat text,
  -- It is where its series' pattern puts it, so the series' row speaks for it.
  add column on_pattern boolean not null default false,
  -- Why a visit of a series is cancelled although nobody cancelled it.
  add column skipped text,
  drop constraint one_job_at_a_time;

update appointments set
  service_id = service,
  crew_id = crew,
  accepted = case when source in ('import', 'google') then '["service_gone", "wrong_crew", "closed", "hours"]' else accepted end;

alter table appointments
  alter column service_id set not null,
  alter column crew_id set not null,
  -- Checked after each statement, as one statement may move a series' visits into each other's places.
  add constraint one_job_at_a_time exclude using gist (
    hashtextextended(site, 0) with =,
    tstzrange(start_time, free_at) with &&,
    crew_id with =,
    (case when clashes then id else '' end) with =
  ) where (status <> 'cancelled') deferrable;
-- Most of a large diary is visits that their series speak for. This finds the rest.
create index on appointments using gist (hashtextextended(site, 0), tstzrange(start_time, free_at))
  where status <> 'cancelled' and not on_pattern;
create index on appointments (series_id, start_time) where series_id is not null;
create index on appointments (booked_by, site) where booked_by is not null;
create index on appointments (site, start_time) where skipped is not null;

alter table time_off add column crew_id text;
update time_off set crew_id = crew;

-- A standing visit. Its visits are appointments up to `listed_until`, and after that this row holds their times.
create table series (
  site text not null,
  id text not null,
  customer_id text not null,
  booked_by text,
  service_id text not null,
  service text not null,
  crew_id text not null,
  crew text not null,
  repeat text not null,
  first_day date not null,
  last_day date,
  -- The start on the site's clock, in minutes since midnight, and then two lengths in minutes.
  minute integer not null,
  duration integer not null,
  buffer integer not null,
  listed_until date not null,
  paused boolean not null,
  paused_until date,
  -- What each new visit starts with: its address, notes, answers and so on.
  details jsonb not null,
  source text not null,
  created_at timestamptz not null,
  primary key (id, site)
);
create index on series (customer_id, site);
create index on series (booked_by, site) where booked_by is not null;
create index on series (site collate "C", listed_until) where last_day is null or last_day > listed_until;

-- The minutes that a visit takes up, counted from the start of its Monday.
create function minutes_of_week(day date, minute integer, length integer) returns int4range
language sql immutable parallel safe
as $$ select int4range((day - date '2001-01-01') % 7 * 1440 + minute, (day - date '2001-01-01') % 7 * 1440 + minute + length) $$;
create index on series using gist (hashtextextended(site, 0), minutes_of_week(first_day, minute, duration + buffer));

-- Who changed what. A change to a visit and all that follow is one row.
create table history (
  site text not null,
  seq bigint generated always as identity,
  appointment_id text not null,
  change text not null,
  scope text not null default 'one',
  source text not null,
  actor text,
  call_id text,
  at timestamptz not null,
  -- The appointment before the change, and its revision after it.
  before jsonb,
  revision integer,
  -- The caller's number or email, by which the ceilings count. It is cleared once they no longer need it.
  reach text,
  anonymous boolean not null default false,
  primary key (appointment_id, site, seq)
);
create index on history (call_id, site) where call_id is not null;
create index on history (reach, site, at) where reach is not null;
create index on history (site, at) where anonymous;

insert into history (site, appointment_id, change, source, call_id, at)
select made.site, appointment_id, change, 'call', made.call_id,
  coalesce(case when change = 'booked' then created_at else updated_at end, now())
from call_changes as made left join appointments on id = appointment_id and appointments.site = made.site
order by seq;
drop table call_changes;

-- What a live call has been offered and told. A caller never waits for it to reach the disk: if it is lost, terms are
-- said again.
create unlogged table call_memory (
  site text not null,
  call_id text not null,
  memory jsonb not null,
  at timestamptz not null,
  primary key (call_id, site)
);
comment on table call_memory is 'private';

-- The ceilings that the owner has been told of, each by a hash of whom it stopped.
create table ceilings_told (
  site text not null,
  key text not null,
  until timestamptz not null,
  primary key (key, site)
);
comment on table ceilings_told is 'private';
