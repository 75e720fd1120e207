-- Identity knows every merge, and is asked.
drop table merges;
