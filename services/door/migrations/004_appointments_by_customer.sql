create index on appointments (customer_id, site);
