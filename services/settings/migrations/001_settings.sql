-- Only what an owner may change is kept here. Secrets stay in the site's folder.
create table sites (
  site text primary key,
  -- The owner's edits, item by item, each with who made it and when.
  edits json not null,
  -- The ids of services' and crews' names, where they are not the default.
  ids json not null,
  -- The settings last seen in force, without the documents. They show what a change of the file has changed.
  in_force json,
  -- The steps of the checklist that the owner has marked as done.
  ticked text[] not null
);
comment on table sites is 'private';

create table changes (
  id bigint generated always as identity primary key,
  site text not null,
  at timestamptz not null,
  actor text not null,
  undone boolean not null default false,
  -- What changed, in words.
  items json not null,
  -- Each item's value before and after.
  steps json not null
);
create index changes_newest on changes (site, id);
comment on table changes is 'private';
