-- A live call's server is kept as the line's address and the call's token, in place of Vapi's form of them.
update visits
set server = json_build_object(
  'url', regexp_replace(server->>'url', '/report$', ''),
  'token', regexp_replace(server->'headers'->>'Authorization', '^Bearer ', ''))
where server->'headers' is not null;
