-- The consent log. It outlives erasure, and is evidence only if nobody can change it.

create table consents (
  seq bigint generated always as identity,
  site text not null,
  call_id text not null,
  line text not null,
  phone text,
  disclosure text not null check (disclosure in ('given', 'cut_short', 'none', 'unknown')),
  disclosure_text text,
  disclosure_source text,
  started_at timestamptz,
  ended_at timestamptz,
  logged_at timestamptz not null,
  primary key (site, call_id)
);
create index on consents (site, seq);

-- A caller objects before the call has a consent row, and that row can never be updated.
create table objections (
  site text not null,
  call_id text not null,
  objected_at timestamptz not null,
  primary key (site, call_id)
);

create table text_consents (
  seq bigint generated always as identity,
  site text not null,
  fact_uid text not null,
  phone text not null,
  text_ok boolean not null,
  source text not null,
  call_id text,
  changed_at timestamptz not null,
  primary key (site, fact_uid)
);
create index on text_consents (site, seq);
create index on text_consents (site, phone);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'The consent log is append-only: % on % is refused.', tg_op, tg_table_name;
end $$;

create trigger append_only before update or delete or truncate on consents execute function refuse_change();
create trigger append_only before update or delete or truncate on objections execute function refuse_change();
create trigger append_only before update or delete or truncate on text_consents execute function refuse_change();

-- Ordinary triggers sleep while session_replication_role is "replica".
alter table consents enable always trigger append_only;
alter table objections enable always trigger append_only;
alter table text_consents enable always trigger append_only;
