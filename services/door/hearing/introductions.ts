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

/** A few of these, in any order. Many read in two ways, so with no limit a long run would take seconds to refuse. */
function anyOf(...patterns: string[]): string {
  return `(?:${patterns.join('|')}){0,6}`;
}

function compile(pattern: string): RegExp {
  return new RegExp(pattern.replaceAll(' ', '\\s'));
}

const NO_NAME = compile(
  `^${oneOf(`now, then, first, really, though, mate, this, that, which, also, already, recently, kindly, personally, perhaps,
  probably, apparently, later, soon, shortly, tonight, tomorrow, [a-z]+day, upstairs, inside, does, did, pick, pickup,
  collection, lunch, \\d+, \\?`)}`,
);

/** A word that could be in a host's or a company's name ends in a tab, so that no pattern need list those that cannot. */
function asText(words: string[]): string {
  return words.map((word) => (ROLES.has(word) || NO_NAME.test(`${word} `) ? `${word} ` : `${word}\t`)).join('');
}

const WORD = '\\S+\\t';
const TITLE = optional(oneOf('mr, mister, mrs, ms, miss, mx, dr, doctor, prof, professor'));
const HOST = `${TITLE}(?:${WORD}){1,2}`;
const TIME = `\\d+ ${optional(oneOf('am, pm, oclock'))}`;
const WHEN = optional(`at ${TIME}|${oneOf('today, this morning, this afternoon')}`);

/** Ends a company's name. Without it, "Katie Marshall, Acme" cannot be told from "Katie Marshall, FedEx". */
const FIRM = oneOf('inc, ltd, llc, llp, corp, corporation, co, company, group, agency, partners, associates');
/** May end one too, or else a sentence: "Katie Marshall requested cleaning". */
const FIELD =
  oneOf(`consulting, solutions, systems, services, technologies, labs, studios?, design, media, capital, bank,
  insurance, industries, traders, engineering, construction, plumbing, electric, electrical, heating, cleaning`);
const COMPANY = `(?:the )?(?:\\d+ )?(?:${WORD}){1,3}(?:and ${FIELD})?`;
/** Leaves no room for a verb, as in "Katie Marshall from accounts rang". */
const FROM_COMPANY = `${oneOf('from, with')}(?:${WORD}${optional(FIELD)}|(?:the )?(?:${WORD}){1,2}${FIRM})`;
const PLAIN_COMPANY = `${FROM_COMPANY}|${optional(oneOf('of, at'))}${WORD}${FIRM}`;

const GREETING = oneOf(`(?:hi|hello|hey|hiya|howdy|yo)(?: there| guys| all| everyone| folks| team)?, good day,
  (?:good )?(?:morning|afternoon|evening)`);
const ASSENT = oneOf('yes, yeah, yep, yup, ok, okay, sure, right, alright, well, so, oh, ah, i said');
const HELLO = `(?:${GREETING}|${ASSENT})`;
const COURTESY = oneOf(`sorry, sorry to bother you, excuse me, no, please, thanks(?: so much| a lot)?, cheers, and, but,
  thank you(?: so much| very much)?, actually, how are you(?: doing)?, hows it going, can you hear me, nice to meet you`);
const ARRIVED = oneOf(`(?:sorry )?im (?:running )?(?:a bit |a little |a few minutes )?(?:late|early),
  im (?:here|expected|outside|downstairs|back|out front|in the lobby|locked out|at the (?:front )?(?:door|gate)),
  (?:(?:i think |im not sure if )?im|i should be) on the (?:guest |visitor )?list, its my first day`);
const LET_ME_IN =
  oneOf(`(?:(?:can|could|would) (?:you|someone) (?:please )?)?(?:let me in|buzz me (?:in|up)|open the door|open up),
  (?:can|could|may) i come (?:in|up), would you mind letting me in`);
const SMALL_TALK = `(?:${COURTESY}|${ARRIVED}|${LET_ME_IN})`;

const I_AM = oneOf('im, i am, im called, i am called, its me, my (?:first |full )?name(?: is|s)?');
const IT_IS =
  oneOf('(?:its me )?its, it is, (?:the )?name is, (?:the )?names, first name(?: is)?') + optional(oneOf('just, only'));
const PRESENT = oneOf(
  'here, at the (?:front )?door, speaking, calling, again, is my name, thats me, with an? [a-z], from upstairs',
);

const OCCASION = oneOf(`appointment, meeting, interview, event, party, tour, class, session, visit, workshop, training,
  orientation, consultation`);
const MEETING = `${optional(oneOf('a, an, the, my, our'))}(?:(?:${TIME}|${WORD})?${OCCASION}|${TIME})(?:${WHEN}with ${HOST})?`;
const SEEING = oneOf('(?:supposed )?to (?:see|meet|meet with|visit|be meeting), meeting(?: with)?, visiting, for');
const WORK = `${oneOf('about, to fix, to repair, to service, to install, to inspect')}the ${WORD}`;
const ERRAND = `(?:im |i am )?(?:just )?(?:here )?(?:${SEEING}(?:the )?${HOST}(?:in ${WORD})?|(?:checking in |scheduled )?for ${MEETING}|${WORK})${WHEN}`;
const BOOKED = `(?:${oneOf('i have, ive got, ive, i got')}${MEETING}|${TIME}(?:${OCCASION}|with ${HOST}))${WHEN}`;
const TRADE =
  optional(oneOf('im, i am')) +
  oneOf('a, an, the') +
  oneOf('electrician, plumber, cleaner, contractor, technician, engineer, visitor, candidate, new hire');
const EMPLOYER = `im ${oneOf('from, with')}${COMPANY}`;
/** Why the speaker has come, in words that make nobody else their subject. */
const BUSINESS = `(?:${ERRAND}|${BOOKED}|${TRADE}|${EMPLOYER})`;

const AWAITS = oneOf('(?:is |should be )?expecting me, invited me, told me to (?:buzz|come|ring), knows im coming');
const EXPECTED = `${optional(oneOf('i think, i believe'))}(?:${HOST}|${oneOf('hes, shes, theyre, you, youre')})${AWAITS}`;
const SECRET = oneOf('word, password, code, pin, badge, key');
const WORD_OFFERED = `(?:the |my )?${SECRET}is (?:${WORD}|\\d+ )`;
const NO_PASS = oneOf('i forgot, i dont have, i dont know') + oneOf('a, the, my') + SECRET;
const FETCHING = `im here to ${oneOf('pick up, drop off')}${oneOf('my, some')}${WORD}`;

const PREAMBLE = anyOf(`${GREETING}${WORD}`, HELLO, SMALL_TALK, BUSINESS, EXPECTED, NO_PASS, 'im not an? [^ ]+ ');
const REMARKS = anyOf(
  ...[HELLO, SMALL_TALK, PRESENT, BUSINESS, EXPECTED, FETCHING, NO_PASS, WORD_OFFERED],
  ...[`${oneOf('from, with')}${COMPANY}`, `${WORD}(?:${FIRM}|${FIELD})`, `we have ${MEETING}${WHEN}`, '\\? '],
);
const COURIER = oneOf('fedex, fed ex, ups, usps, dhl, amazon, doordash, door dash, uber, grubhub, instacart');
/** What may follow a name that nothing introduced. A courier says the name that is on the parcel. */
const OWN_REMARKS = `(?!.*\\b${COURIER})(?:${BUSINESS}|${ARRIVED}|${LET_ME_IN})${anyOf(BUSINESS, SMALL_TALK, '\\? ')}`;
const WHO_AND_WHENCE = optional(PRESENT) + optional(PLAIN_COMPANY);
/** After "I'm Katie Marshall", these may go on in any way. "Guest" and "sent me" are not among them. */
const GOING_ON = oneOf(`and, i, im, ive, we, were, the, my, from, with, at, here, to, for, calling, can, could,
  you should, is ${WORD}(?:in|there), just (?:dropping|picking|visiting), a (?:friend|guest) of`);
const TAKEN_BACK = compile(`\\b${oneOf('no, not, kidding, joking, right \\?')}(?:${SMALL_TALK}|\\? )*$`);

/** What may stand before the name, and what may then stand after it. */
const FORMS = [
  // "Katie Marshall, Acme Corp, can you let me in?"
  { before: anyOf(ASSENT), after: WHO_AND_WHENCE + optional(OWN_REMARKS) },
  // "Hi, Katie Marshall, here to see Bob". With "let me in" and no "here", it may be said to her.
  {
    before: anyOf(HELLO),
    after: `${WHO_AND_WHENCE}(?:${ERRAND}${anyOf(SMALL_TALK)})?|(?:here ${optional(PLAIN_COMPANY)}|${FROM_COMPANY})${OWN_REMARKS}`,
  },
  // "Sorry I'm late, it's Katie Marshall from Acme", but not "it's Katie Marshall I came to see".
  {
    before: `${anyOf(HELLO, SMALL_TALK, NO_PASS)}(?:${IT_IS}|${GREETING}${WORD}its )`,
    after: `(?!please $)${REMARKS}`,
  },
  // "I'm here to see Bob. This is Katie Marshall", but not "this is Katie Marshall, my sister".
  { before: `${PREAMBLE}this is `, after: REMARKS },
  // "My name is Katie Marshall, and I have come about the boiler".
  { before: PREAMBLE + I_AM, after: `${REMARKS}(?:${GOING_ON}.*)?` },
].map(({ before, after }) => ({ before: compile(`^${before}${TITLE}$`), after: compile(`^(?:${after})$`) }));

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
