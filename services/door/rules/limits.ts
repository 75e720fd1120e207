export const GUESSES_PER_CALL = 3;
export const MAX_UTTERANCE = 300;

/** A grant lapses after this. Whoever decided has as long to carry it out, and then another replica takes over. */
export const GRANT_MS = 10_000;

/** How long a console counts as somebody to ask after it listed the waiting visitors. */
export const WATCH_MS = 20_000;

/** How long a name pass with no terms of its own goes on working once it has opened the door. */
export const LAPSE_MS = 30 * 60_000;
