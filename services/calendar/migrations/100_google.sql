-- The mirror of one Google calendar. It holds times only: nothing of what the owner's events say.
create table google_calendars (
  site text not null,
  id text not null,
  busy tstzrange[] not null default '{}',
  -- The mirror says nothing about times from here on.
  covers_until timestamptz,
  synced_at timestamptz,
  -- When the stored listing began, by the real clock, so that a slower and older one cannot replace it.
  listed_at timestamptz not null default '-infinity',
  -- Appointments that an owner's event overlaps, of which the owner has been told.
  clashes text[] not null default '{}',
  problem text,
  -- The problem that the owner was last alerted to.
  alerted text,
  primary key (site, id)
);

-- The event that stands for an appointment. The row is written before the event, so that a retry uses the same id.
create table google_links (
  site text not null,
  event_id text not null,
  calendar_id text not null,
  appointment_id text not null,
  -- The owner made the event, so its words are left alone.
  adopted boolean not null,
  -- The appointment's revision that Google is known to have. Null until the event is known to exist.
  revision integer,
  -- The time that both sides last had. Whichever side differs from it has moved.
  start_time timestamptz not null,
  end_time timestamptz not null,
  -- A time that was sent, and whose answer may have been lost.
  sent_start timestamptz,
  sent_end timestamptz,
  text_hash text,
  -- The row stays a little while, since a listing that is under way may still show the event.
  removed boolean not null,
  -- By the real clock. A listing that began earlier may show the event as it was before.
  saved_at timestamptz not null,
  primary key (site, event_id)
);
create unique index on google_links (site, appointment_id) where not removed;
create index on google_links (site, end_time);
create index on google_links (site, saved_at) where removed;
comment on column google_links.text_hash is 'private';
