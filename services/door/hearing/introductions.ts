// There is no end to the ways of mentioning someone, so these are the ways of introducing oneself, and nothing else
// counts. A pattern is written as the words are tokenized, and each of its words ends in a space.
import { MAX_NAME_WORDS, withoutAsides } from './names.ts';
import { ROLES } from './phrases.ts';
import type { Token } from './tokens.ts';

/** Any one of a list of patterns. */
function oneOf(list: string): string {
  return `(?:${list.split(/,\s+/).join('|')}) `;
}

function optional(pattern: string): string {
  return `(?:${pattern})?`;
}

/** Any number of these, in any order. */
function anyOf(...patterns: string[]): string {
  return `(?:${patterns.join('|')})*`;
}

const STOCK_WORD = oneOf([...ROLES.keys()].filter((phrase) => !phrase.includes(' ')).join(', '));
/** A word that could be part of a host's or a company's name. */
const WORD = `(?!${STOCK_WORD}|${oneOf('now, then, first, really, though, mate')})[^ ?]+ `;
const TITLE = optional(oneOf('mr, mister, mrs, ms, miss, mx, dr, doctor, prof, professor'));
const HOST = `${TITLE}(?:${WORD}){1,2}`;
const COMPANY = `(?:the )?(?:${WORD}){1,3}`;
const TIME = `\\d+ ${optional(oneOf('am, pm, oclock'))}`;

const HELLO = oneOf(`(?:hi|hello|hey|hiya|howdy|yo)(?: there| guys| all| everyone| folks| team)?, good day,
  (?:good )?(?:morning|afternoon|evening), yes, yeah, yep, yup, ok, okay, sure, right, alright, well, so, oh, ah, i said`);
const SMALL_TALK = oneOf(`sorry, sorry to bother you, excuse me, no, please, thanks, thank you, cheers, and, actually,
  how are you, can you hear me, nice to meet you, im (?:running )?late, im (?:here|early|expected|outside|downstairs|back),
  im on the list, (?:(?:can|could|would) you (?:please )?)?(?:let me in|buzz me in|open the door|open up)`);

const I_AM = oneOf('im, i am, im called, i am called, its me, my (?:first |full )?name(?: is|s)?');
const IT_IS = oneOf('its, it is, (?:the )?name is, (?:the )?names') + optional(oneOf('just, only'));
const PRESENT = oneOf('here, at the door, speaking, calling, again, is my name, thats me');

const OCCASION = oneOf('appointment, meeting, interview, event, party, tour, class, session, visit');
const MEETING = `${oneOf('a, an, the, my, our')}(?:${TIME}|${WORD})?${OCCASION}(?:with ${HOST})?`;
const ERRAND = `(?:(?:im |i am )?here )?(?:to ${oneOf('see, meet, meet with, visit')}${HOST}|for ${MEETING}|for the ${TIME})(?:at ${TIME})?`;
const BOOKED = `${oneOf('i have, ive got')}${MEETING}(?:at ${TIME})?`;
const EXPECTED = `(?:${HOST}is |${oneOf('hes, shes, theyre')})expecting me `;
const WORD_OFFERED = `(?:the |my )?${oneOf('word, password, code, pin')}is ${WORD}`;
const EMPLOYER = `(?:im )?(?:from|with) ${COMPANY}`;

const PREAMBLE = anyOf(HELLO, SMALL_TALK, ERRAND, BOOKED, 'im not an? [^ ]+ ');
const REMARKS = anyOf(HELLO, SMALL_TALK, PRESENT, ERRAND, BOOKED, EXPECTED, EMPLOYER, WORD_OFFERED, '\\? ');
/** After "I'm Katie Marshall", these may go on in any way. "Guest" and "sent me" are not among them. */
const GOING_ON = oneOf('and, i, im, ive, we, were, the, my, from, with, at, here, to, for, calling, can, could');
const TAKEN_BACK = new RegExp(`\\b${oneOf('no, not, kidding, joking')}${anyOf(SMALL_TALK, '\\? ')}$`);

/** What may stand before the name, and what may then stand after it. */
const FORMS = [
  // "Hi, Katie Marshall, here to see Bob". With "thanks" or "let me in", it may be said to her.
  {
    before: anyOf(HELLO),
    after: `${optional(PRESENT)}(?:from ${WORD}${optional(oneOf('inc, ltd, llc, corp'))})?(?:${ERRAND}${anyOf(SMALL_TALK)})?`,
  },
  // "Sorry I'm late, it's Katie Marshall from Acme", but not "it's Katie Marshall I came to see".
  { before: anyOf(HELLO, SMALL_TALK) + IT_IS, after: `(?!please $)${REMARKS}` },
  // "I'm here to see Bob. This is Katie Marshall", but not "this is Katie Marshall, my sister".
  { before: `${PREAMBLE}this is `, after: REMARKS },
  // "My name is Katie Marshall, and I have come about the boiler".
  { before: PREAMBLE + I_AM, after: `${REMARKS}(?:${GOING_ON}.*)?` },
].map(({ before, after }) => ({ before: new RegExp(`^${before}${TITLE}$`), after: new RegExp(`^${after}$`) }));

function asText(words: string[]): string {
  return words.map((word) => `${word} `).join('');
}

/** "Katie Marshall, that's M A R S H A L L" and "Katie Marshall, it's Katie Marshall" say no more than the name. */
function withoutRepeats(after: Token[], name: string[]): Token[] {
  const isInName = (token?: Token): boolean => !!token && !token.asks && name.includes(token.text);
  const isRepeat = (token: Token, at: number): boolean => {
    if (/^(?:its|im)$/.test(token.text)) return isInName(after[at + 1]);
    if (/^(?:thats|spelled|spelt)$/.test(token.text)) return !!after[at + 1]?.spelled;
    return !!token.spelled || isInName(token);
  };
  const end = after.findIndex((token, at) => !isRepeat(token, at));
  return end < 0 ? [] : after.slice(end);
}

/** Each way to read the name that the speaker gives as their own. Of the punctuation, only a question mark counts. */
export function introducedNames(tokens: Token[]): string[][] {
  const words = tokens.map(({ text }) => text);
  const names: string[][] = [];
  for (const [from, first] of words.entries()) {
    // "I'm Katie, Katie Marshall".
    const before = asText(withoutAsides(words.slice(0, words[from - 1] === first ? from - 1 : from)));
    const forms = FORMS.filter((each) => each.before.test(before));
    if (forms.length === 0) continue;
    for (const [at, last] of tokens.slice(from, from + MAX_NAME_WORDS).entries()) {
      if (last.possessive || last.asks) break;
      const to = from + at + 1;
      const name = words.slice(from, to);
      const rest = withoutRepeats(tokens.slice(to), name).flatMap(({ text, asks }) => (asks ? [text, '?'] : text));
      const after = asText(withoutAsides(rest));
      if (!TAKEN_BACK.test(after) && forms.some((each) => each.after.test(after))) names.push(name);
    }
  }
  return names;
}
