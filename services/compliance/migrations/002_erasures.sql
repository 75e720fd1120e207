create table erasures (
  seq bigint generated always as identity,
  site text not null,
  id text not null default gen_random_uuid(),
  status text not null check (status in ('running', 'done', 'already_anonymized')),
  customer_id text,
  -- Whom to erase. It is cleared at the end, so that the record of an erasure holds no number or name.
  person jsonb check ((person is not null) = (status = 'running')),
  -- For each step that has finished, how many of each thing it removed.
  confirmed jsonb not null default '{}',
  not_before timestamptz,
  left_at_vapi text[] not null default '{}',
  requested_by text,
  requested_at timestamptz not null,
  finished_at timestamptz,
  primary key (site, id)
);
create index on erasures (site, seq);
create index on erasures (site) where status = 'running';

comment on column erasures.person is 'private';
