alter table passes
  -- The value without case, accents or punctuation, by which the same pass is known when it is added again.
  add column key text,
  -- Its first opening brings its end forward.
  add column lapses boolean not null default false,
  add column appointment_id text,
  add column customer_id text;
update passes set key = regexp_replace(lower(value), '[[:space:][:punct:]]', '', 'g');
create index on passes (site, key);
create unique index on passes (site, appointment_id) where appointment_id is not null;

-- What the calendar's facts last said of each appointment, at a site with both lines.
create table appointments (
  site text not null,
  id text not null,
  customer_id text not null,
  revision integer not null,
  start_time timestamptz not null,
  end_time timestamptz not null,
  cancelled boolean not null,
  primary key (site, id)
);
create index on appointments (site, start_time);

-- One entry for each device that is rung by push: its weekly hours, or null for always.
alter table doors add column approver_hours json not null default '[]';

alter table visits
  add column language text,
  -- The kind of pass that each miss is charged to.
  add column missed_kinds text[] not null default '{}',
  -- The visitor has been asked, at no cost, for their own name alone.
  add column asked_for_name boolean not null default false,
  -- The names that they have tried, kept only until the call is decided.
  add column attempts json not null default '[]',
  -- The label of the word or PIN that they came in by.
  add column pass_label text,
  -- Whose appointment let them in.
  add column customer_id text;
create index on visits (site, customer_id) where customer_id is not null;
update visits set missed_kinds = array_fill('word'::text, array[misses]) where missed_at > now() - interval '1 hour';
comment on column visits.attempts is 'private';
create index on passes (site) where kind = 'word';
