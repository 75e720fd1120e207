import type { Link, Phrase } from './terms.ts';
import { MONTH } from './tidy.ts';
import { part } from './time-phrases.ts';

const WHO = '(?:i|we|they|(?:my|our|the) (?:kids?|children|son|daughter|wife|husband|family|guests))';
const COMES_OR_GOES = '(?:(?:get|come)s? (?:out|off|home|back|in)|(?:finish|leave|return|arrive)(?:e?s)?)';
const SCHOOL_RUN = '(?:drop|pick) (?:off |up )?(?:the|my) kids(?: off| up)?';
const DAILY = `${WHO} (?:${COMES_OR_GOES}|${SCHOOL_RUN})(?:(?: of| from| for)? (?:school|work))?|school (?:pick ?up|drop ?off)`;
const TRAVEL = `${WHO} (?:(?:get|come)s? back|returns?|leaves?|arrives?)(?: (?:from|for) (?:vacation|holiday|(?:a|my|our) trip))?`;

/**
 * Something in the caller's life that stands for the time given with it. Each is a moment: "after my shift at three"
 * does not mean after three. And "after I leave work on Friday" is on Friday, so only a journey takes a date.
 */
export const EVENT_PHRASES: Phrase[] = [
  [
    String.raw`(after|before) (?:(?:${DAILY})(?= (?:at|around) (?:\d|noon))|(?:${TRAVEL})(?= on (?:the|${MONTH}) \d))`,
    ([link]) => ({ link: link as Link }),
  ],
  ['before (?:the|my|our) (?:party|wedding|event|trip)(?= on )', { link: 'before' }],
  ['after (?:i|we) (?:get (?:home from|off|out of)|finish|leave) work', part(17, 24)],
];
