-- `same_site_by_hash(site, …)` means `site = …`, spelled so that it reaches an index on `hashtextextended(site, 0)`.
-- The planner puts this body in the call's place.
create function same_site_by_hash(site text, wanted text) returns boolean language sql immutable parallel safe
as 'select site = wanted and hashtextextended(site, 0) = hashtextextended(wanted, 0)';
