const ANSWERS = `word, words, word today, word for today, word of the day, password, passwords, pass phrase, passphrase,
  code, code word, passcode, pin, pin number, name, names, first name`.split(/,\s+/);

/** The stock phrases of ordinary talk, by what they do to the words around them. */
const PHRASES = {
  /** Dropped from the start of a clause. */
  filler: `hi, hello, hey, hiya, howdy, yo, hi there, hello there, hey there, good morning, good afternoon, good evening,
    good day, morning, afternoon, evening, yes, yeah, yep, yup, no, ok, okay, sure, right, alright, well, so, oh, ah,
    sorry, excuse me, i said, thats, that is, i, a, an, the, like, maybe, i think, i guess, i believe, i have, ive got,
    my, todays, secret, magic, try, how about, what about, can you, could you, would you, number, number is`,
  /** Dropped anywhere, and ends a clause. */
  aside: `um, umm, uh, uhh, er, erm, hmm, just, only, actually, mr, mister, mrs, ms, miss, dr, doctor, professor,
    last name, last name is, my last name is, surname, surname is, my surname is,
    and, but, please, thanks, thank you, cheers, here, speaking, calling, again, today, spelled, spelt, is my name,
    thats me, how are you, im late, im running late, im early, im expected, im outside, im downstairs, pound, hash,
    im back, im on the list, can you hear me, nice to meet you, sorry to bother you, for me, open the door, open up,
    let me in, buzz me in`,
  /** What follows is offered as an answer. */
  offer: `im, i am, this is, its me, my name, my name is, my names, my first name is, my full name is, im called,
    i am called, its, it is, or, is it, would it be, it should be, users keypad entry, keypad entry,
    if, unless, say, says, saying, said, told, think, thinks, thought, suppose, imagine, wish,
    ${ANSWERS.flatMap((answer) => [answer, `${answer} is`, `the ${answer}`, `the ${answer} is`]).join(', ')}`,
  /** What follows is someone or something else. */
  other: `to, for, from, with, about, at, of, see, seeing, meet, meeting, visit, visiting, need, want, get, call, tell,
    know, find, appointment, interview, not, aint, isnt, wasnt, never, cant, couldnt, wont, nope, wrong, im no, i am no,
    is, me, you, youre, your, she, shes, her, he, hes, him, his, they, them, their, who, whos, where, wheres, there,
    host, boss, office, sent, invited, expecting, asked, delivery, delivering, package, parcel, courier, order, pizza,
    taxi, signature, has, works, wants, needs, booked, ordered, contact, recipient, person, plus, kidding, joking`,
};

export type Role = keyof typeof PHRASES;

export const ROLES = new Map(
  Object.entries(PHRASES).flatMap(([role, list]) =>
    list.split(/,\s+/).map((phrase) => [phrase, role as Role] as const),
  ),
);

const LONGEST = Math.max(...[...ROLES.keys()].map((phrase) => phrase.split(' ').length));

/** The longest stock phrase that starts at a word. Punctuation plays no part. */
export function phraseAt(words: string[], at: number): { role: Role | undefined; length: number } {
  for (let length = Math.min(LONGEST, words.length - at); length > 0; length--) {
    const role = ROLES.get(words.slice(at, at + length).join(' '));
    if (role) return { role, length };
  }
  return { role: undefined, length: 1 };
}

/** The first and the last of some words, if they are stock words. A name has one only as He Wei and Sandra Oh do. */
export function stockEnds(words: string[]): string[] {
  return words.filter((word, at) => (at === 0 || at === words.length - 1) && ROLES.has(word));
}
