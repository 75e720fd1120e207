-- Where a call's audio is written. It is kept, and not made from the site's id, because a site can be renamed.
alter table recordings add column folder text;
update recordings set folder = site || '/' || call_id where store is not null;
