/** What a stock phrase does to the words around it. */
const PHRASES = {
  /** Dropped from the start of a clause. */
  filler: `hi, hello, hey, hiya, yo, there, good morning, good afternoon, good evening, good day, morning, afternoon,
    evening, yes, yeah, yep, yup, no, ok, okay, sure, right, alright, well, so, oh, ah, sorry, excuse me, just, only, like,
    actually, maybe, i think, i guess, i believe, i said, i have, ive got, i, a, an, the, my, todays, secret, magic, try,
    how about, what about, can you, could you, would you, mr, mrs, ms, miss, dr, doctor, word, password, passcode, code,
    pin, number`,
  /** Dropped anywhere, and ends a clause. */
  aside: `um, umm, uh, uhh, er, erm, hmm, and, or, but, please, thanks, thank you, cheers, here, speaking, again, spelled,
    spelt, is my name, pound, hash, open the door, open up, let me in, buzz me in`,
  /** What follows is the speaker's own name. */
  self: 'im, i am, this is, its me, my name, my name is, my names, my full name is, im called, i am called',
  /** What follows is offered as an answer. */
  offer: `its, it is, thats, that is, name is, names, word is, words, password is, passwords, code is, passcode is,
    pin is, number is, word of the day, word of the day is, word for today is, users keypad entry, keypad entry`,
  /** What follows is someone or something else. */
  other: `to, for, from, with, about, at, of, see, seeing, meet, meeting, visit, visiting, need, want, get, call, tell,
    know, find, where, wheres, who, whos, delivery, delivering, package, parcel, courier, appointment, interview`,
  /** Likewise, and a name anywhere that was not introduced as the speaker's may be someone else's too. */
  doubt: `not, isnt, aint, wasnt, never, im no, i am no, is, she, shes, her, he, hes, him, his, they, them, their, sent,
    invited, expecting, asked, told, said`,
};

export type Role = keyof typeof PHRASES;

export const ROLES = new Map(
  Object.entries(PHRASES).flatMap(([role, list]) =>
    list.split(/,\s+/).map((phrase) => [phrase, role as Role] as const),
  ),
);

const LONGEST = 5;

/** The longest stock phrase that starts at a word. Punctuation plays no part. */
export function phraseAt(words: string[], at: number): { role: Role | undefined; length: number } {
  for (let length = Math.min(LONGEST, words.length - at); length > 0; length--) {
    const role = ROLES.get(words.slice(at, at + length).join(' '));
    if (role) return { role, length };
  }
  return { role: undefined, length: 1 };
}
