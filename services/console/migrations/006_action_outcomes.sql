-- A change is noted before it is made. A refused one keeps its row, as the two facts may come in either order.
alter table actions add outcome text not null default 'taken' check (outcome in ('begun', 'taken', 'refused'));
