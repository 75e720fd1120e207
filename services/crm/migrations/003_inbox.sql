alter table callbacks add extension text;
create index on callbacks (site, created_at, id collate "C") where closed_at is not null;

-- The caller was held while it rang, so the call is known to go on if nobody answers.
alter table transfers add warm boolean not null default false;

-- What needs a person, besides callbacks and identity's requests.
create table inbox (
  site text not null,
  id text collate "C" not null,
  kind text not null check (kind in ('message', 'text', 'lead')),
  call_id text,
  customer_id text,
  name text,
  phone text,
  -- A lead has none: it is shown with its call's summary, for as long as that is kept.
  text text,
  appointment_id text,
  created_at timestamptz not null,
  closed_at timestamptz,
  closed_by text,
  note text,
  primary key (site, id)
);
create index on inbox (site, kind, (closed_at is null), created_at, id);
create index on inbox (site, call_id) where call_id is not null;
create index on inbox (site, customer_id) where customer_id is not null;
create index on inbox (site, phone) where phone is not null;

-- What a call did besides its outcome, such as a callback that was left beside a booking.
alter table calls add besides text[] not null default '{}';
update calls set besides = '{callback_promised}'
where outcome <> 'callback_promised' and (site, call_id) in (select site, call_id from callbacks);
create index on calls using gin (phone gin_trgm_ops) with (gin_pending_list_limit = 512) where phone is not null;

-- Each turn of a chat may have an id of its own. The first turn's id stands for the whole, as a call's does.
create table chats (
  site text not null,
  chat_id text not null,
  call_id text not null,
  primary key (site, chat_id)
);
create index on chats (site, call_id);
comment on table chats is 'private';

-- A second note goes below the first, so that neither of two colleagues loses theirs.
create function with_note(kept text, added text) returns text language sql immutable as $$
  select case when added is null or strpos(E'\n' || kept || E'\n', E'\n' || added || E'\n') > 0 then kept
              else concat_ws(E'\n', kept, added) end
$$;
