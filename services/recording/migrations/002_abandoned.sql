alter table recordings
  drop constraint recordings_state_check,
  add check (state in ('pending', 'missing', 'abandoned', 'archived', 'declined', 'expired', 'erased'));
