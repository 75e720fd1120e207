-- What callers said is only in askings, so that erasing a caller leaves the owner's answer.

create table questions (
  id bigint generated always as identity primary key,
  site text not null,
  -- A hash of its terms, shared by questions that differ only in filler or word order.
  key text,
  status text not null check (status in ('open', 'answered', 'dismissed')),
  -- The owner's own words for it. Without them, it goes by the first caller's.
  wording text,
  answer text check ((answer is not null) = (status = 'answered')),
  unique (site, key)
);
create index on questions (site, status, id);
comment on column questions.key is 'private';

create table askings (
  site text not null,
  question_id bigint not null references questions on delete cascade,
  call_id text not null,
  words text not null,
  asked_at timestamptz not null,
  primary key (question_id, call_id)
);
create index on askings (site, call_id);
create index on askings (site, asked_at);

-- Rises with each change to a site's answers, so that every replica knows when to index them again.
create table answer_versions (
  site text primary key,
  version integer not null
);
