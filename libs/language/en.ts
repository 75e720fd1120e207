import { toCardinal, toOrdinal } from 'n2words/en-US';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import { capital, type DateParts, listed, type OfferedDay, type Visit } from './grammar.ts';

const withStaff = (staff?: string): string => (staff ? ` with ${staff}` : '');

/** `from` brings in the first visit of a series. */
function visit({ service, staff, when, pattern }: Visit, from: string): string {
  return `${service}${withStaff(staff)} ${pattern ? `${pattern}, ${from} ` : ''}${when}`;
}

/** All that Foyer says or sends to a caller, in English. Its shape is the type that every other language must fill. */
export const en = {
  /** The language's name, as the prompt gives it to the model. */
  name: 'English',

  identity: {
    /** How the signs of an email address are read out. */
    signs: { '@': 'at', '.': 'dot', '-': 'dash', _: 'underscore', '+': 'plus', "'": 'apostrophe' },
    /** A number in words, so that a code can be found in a transcript however it was read out. */
    number: (value: number): string => toCardinal(value),
    /** How a caller points to someone without naming them, in lower case without accents. */
    relations: {
      whose: 'my, our, his, her, their, your, the, a, an, for, one of',
      which: `little, big, older, younger, elder, oldest, youngest, eldest, other, best, twin, teenage, elderly, half,
        great, grand, step, foster, ex, in law, year old, [a-z]+ year old, two, three`,
      prefix: 'grand|step|god',
      who: `son, daughter, child, children, kid, baby, boy, girl, toddler, teenager, wife, husband, spouse, partner,
        fiance, boyfriend, girlfriend, mother, mom, mum, father, dad, parent, grandma, grandpa, granny, brother, sister,
        sibling, aunt, uncle, niece, nephew, cousin, relative, family, friend, neighbor, neighbour, roommate, tenant,
        landlord, boss, colleague, coworker, co worker, employee, client, patient, dog, cat`,
      of: 'of',
    },
    askName: 'May I have your first and last name?',
    askWhoFor: 'Who is it for? Their first and last name, please.',
    askSpelling: 'Could you spell that first name for me? And is it someone we have on file already?',
    askProof: 'What is the email on your account, and the last four digits of your phone number?',
    askLastFour: 'And what are the last four digits of the phone number on your account?',
    askNumber: 'What is the best phone number to reach you on?',
    notFound: "I couldn't find that. Have you been with us before, or shall I set you up as new?",
    notVerified: "I couldn't match those details. Would you like to try again, or have someone call you back?",
    onlyOne: 'On this call I can only help with your own bookings. Shall I have someone call you back?',
    tooManyPeople: "I can't add anyone else just now. Shall I have someone call you back?",
    thanks: (name?: string): string => (name ? `Thank you, ${name}.` : 'Thank you.'),
    added: (name: string): string => `I have ${name} on file now.`,
    changed: "That's changed.",
    howCanIHelp: 'How can I help?',
    anythingElse: 'Is there anything else?',
    readBack: (details: string): string => `I have ${details}. Is that right?`,
    requested: "I've passed that to the team to confirm, so nothing has changed yet.",
    requestedAs: (details: string): string => `I have ${details}.`,
    offerCode: 'To do it now, I can send you a code. Shall I?',
    needsCode: 'First I need to send you a code, to be sure that it is you. Shall I?',
    codeTexted: "I've texted a six-digit code to the number on file. What does it say?",
    codeEmailed: "I've sent a six-digit code to the email on file. What does it say?",
    codeWrong: "That isn't the code. Could you read it again?",
    codeSpent: 'That code no longer works. Shall I send a new one?',
    noCode: "I can't get a code to you. Shall I have someone call you back?",
    verified: "Thank you, that's confirmed.",
    changeMade: "I've made the change.",
    changeNotMade: "I couldn't make the change, so the team will look at it.",
  },

  booking: {
    often: {
      weekly: 'every week',
      every_2_weeks: 'every two weeks',
      every_3_weeks: 'every three weeks',
      every_4_weeks: 'every four weeks',
      monthly: 'every month',
    },
    /** `week` counts a month's weeks from 0, and 4 is its last. */
    pattern(repeat: Repeat, weekday: number, week: number): string {
      const day = WEEKDAYS[weekday];
      return {
        weekly: `every ${day}`,
        every_2_weeks: `every other ${day}`,
        every_3_weeks: `every three weeks on ${day}`,
        every_4_weeks: `every four weeks on ${day}`,
        monthly: `on the ${['first', 'second', 'third', 'fourth', 'last'][week]} ${day} of each month`,
      }[repeat];
    },
    offer({ days, staff, often }: { days: OfferedDay[]; staff?: string; often?: string }): string {
      const timesOf = ({ times }: OfferedDay): string =>
        listed(
          times.map(({ clock, hour, staff }) => `${clock ?? hour}${withStaff(staff)}`),
          'or',
        );
      const has = `${staff ?? 'I'} ${days[0]?.times[0]?.clock ? (staff ? 'has' : 'have') : 'can do'}`;
      const [only] = days;
      const times =
        only && days.length === 1
          ? `${capital(only.day)} ${has} ${timesOf(only)}`
          : `${has} ${listed(
              days.map((each) => `${timesOf(each)} ${each.day}`),
              'or',
            )}`;
      return `${times}${often ? `, then ${often}` : ''}. Which suits?`;
    },
    offerOne: ({ when, staff, often }: { when: string; staff?: string; often?: string }): string =>
      `${staff ? `${staff} is free` : 'I have a time'} ${when}${often ? `, then ${often}` : ''}. Would that suit?`,
    notThen: (staff?: string): string => (staff ? `${staff} isn't free then.` : "That isn't free."),
    onlyWindows: 'We only book arrival windows.',
    onlyUpTo: (day: string): string => `Our diary ends ${day}.`,
    freeSooner: (staff: string): string => `${staff} is free sooner.`,
    freeThen: (staff: string): string => `Only ${staff} is free then.`,
    nothingFree: 'I have nothing free. Shall I have someone call you back?',
    noneWith: (staff: string): string => `${staff} has nothing free. Shall I have someone call you back?`,
    gone: 'Sorry, that has gone.',
    inArea: 'Yes, we come there. Would you like to book a time?',
    areaUnchecked: 'The office will confirm that we come there. Would you like to book a time meanwhile?',
    askArea: (isUs: boolean): string => `Which town is that, and what is the ${isUs ? 'ZIP code' : 'postcode'}?`,
    outOfArea: "I'm sorry, that address is outside the area we serve. Is there anything else?",
    onFileOutOfArea: 'The address on file is outside the area we serve. Is the work somewhere else?',
    onlyFor: {
      new: "That's only for new customers.",
      existing: "That's only for existing customers.",
    },
    somethingElse: 'Can I book you something else?',
    limit: "I can't book any more just now. Shall I have someone call you back?",
    /** These fit whoever is listening, as a caller may be ringing about a relative's visit. */
    booked: (booking: Visit): string =>
      `${booking.who ? `I have ${booking.who}` : "You're"} booked for ${visit(booking, 'starting')}.`,
    coming: (booking: Visit): string => `${booking.who ? `${booking.who} has` : 'You have'} ${visit(booking, 'next')}.`,
    moved: ({ who, service, staff, when, pattern }: Visit): string =>
      `${who ? `${who}'s` : 'The'} ${service}${withStaff(staff)} is now ${pattern ? `${pattern}, starting ` : ''}${when}.`,
    cancelled: ({ who, service, when, pattern }: Visit): string =>
      `I've cancelled ${who ? `${who}'s` : 'the'} ${service} ${when}${pattern ? ', and every visit after it' : ''}.`,
    inAll: (visits: number): string => `${toCardinal(visits)} ${visits === 1 ? 'visit' : 'visits'} in all`,
    ending: (day: string): string => `ending ${day}`,
    lastVisit: (day: string): string => `The last visit is ${day}.`,
    skipping: (days: string[]): string => `There is no visit ${listed(days, 'or')}.`,
    addressChanged: 'I have changed its address too.',
    /** `address` is in the caller's own words, never the file's. */
    nowAt: ({ who, service, when, pattern }: Visit, address: string): string =>
      `${who ? `${who}'s` : 'The'} ${service} ${when}${pattern ? ', and every visit after it,' : ''} will be at ${address}.`,
    isThere: 'That is the address I have for it.',
    isElsewhere: 'I have a different address for it.',
    askToChangeAddress: 'Shall I change it to the one you gave?',
    othersStand: 'The other visits stand.',
    stillCancel: 'Would you still like to cancel?',
    more: (count: number): string => `There ${count === 1 ? 'is' : 'are'} ${toCardinal(count)} more after that.`,
    noneComing: (who?: string): string =>
      `I don't see anything coming up${who ? ` for ${who}` : ''}. Would you like to book?`,
    noneThen: "I don't see anything then. Shall I tell you what is booked?",
    someoneElse: "I don't see anything for you. Is it for someone else?",
    notFound: "I can't find that appointment. Whose name is it in?",
    anythingElse: 'Anything else?',
  },

  time: {
    today: 'today',
    tomorrow: 'tomorrow',
    date({ weekday, date, month, year, dayFirst }: DateParts): string {
      if (month === undefined) return `${WEEKDAYS[weekday]} the ${toOrdinal(date)}`;
      const day = dayFirst ? ` the ${toOrdinal(date)} of ${MONTHS[month]}` : `, ${MONTHS[month]} ${toOrdinal(date)}`;
      return `${WEEKDAYS[weekday]}${day}${year ? `, ${toCardinal(year)}` : ''}`;
    },
    /** A date after "today" or "tomorrow". */
    near: (day: string, date: string): string => `${day}, ${date}`,
    /** Minutes since midnight, with or without the half of the day. */
    clock(minute: number, withHalf: boolean): string {
      const [hours, minutes] = [Math.floor(minute / 60), minute % 60];
      if (minutes === 0 && hours % 12 === 0) return hours === 0 ? 'midnight' : 'noon';
      const past = minutes === 0 ? '' : ` ${minutes < 10 ? 'oh ' : ''}${toCardinal(minutes)}`;
      return `${toCardinal(hours % 12 || 12)}${past}${withHalf ? ` ${hours < 12 ? 'a' : 'p'} m` : ''}`;
    },
    on: (date: string): string => `on ${date}`,
    at: (clock: string): string => `at ${clock}`,
    between: (from: string, until: string): string => `between ${from} and ${until}`,
    by: (clock: string, day: string): string => `by ${clock} ${day}`,
    or: (items: string[]): string => listed(items, 'or'),
    and: (items: string[]): string => listed(items, 'and'),
  },

  door: {
    greeting: (business: string): string => `Hello, I'm the AI assistant at ${business}.`,
    /** Follows a greeting in another language. */
    alsoSpoken: "I'm an AI assistant, and I also speak English.",
    recorded: 'This call is recorded.',
    askName: 'Please say just your first and last name, or your word or PIN.',
    askAgain: 'Please say just your own first and last name, or your word or PIN.',
    askToSpell: 'Please spell your first and last name, or say your word or PIN again.',
    askOnceMore: "Please try once more, or say why you're here and I'll ask the team.",
    noAnswer: 'Nobody on the team has answered.',
    askWhy: "I'll ask the team. Who should I say is here, and what for?",
    welcome: 'Welcome, come on in.',
    refusal: "I'm sorry, I can't let you in. Goodbye.",
    ringEmergency: 'If anyone is hurt or in danger, ring the emergency services.',
    pinSubject: (business: string): string => `Your door PIN for ${business}`,
    pin: (business: string, pin: string): string => `${business}: your door PIN is ${pin}. Key it in at the callbox.`,
    pinTimes: (from: string, until?: string): string => `It works from ${from}${until ? ` until ${until}` : ''}.`,
    pinWeekly: (hours: string): string => `Each week: ${hours}.`,
    weekdays: WEEKDAYS as readonly string[],
    /** Words that mark a name as a company's, in lower case without accents. Common surnames are left out. */
    companyWords: `inc incorporated llc llp pllc ltd limited plc corp corporation co company group holdings partners
      associates association hoa sons bros enterprises industries international ventures capital management properties
      property realty estates apartments condos condominium homes rentals services service solutions systems technologies
      tech software labs media marketing design studio studios agency consulting insurance financial bank legal
      accounting logistics transport trucking movers supply supplies manufacturing construction builders contractors
      contracting engineering roofing plumbing electric electrical heating hvac painting cleaning cleaners landscaping
      lawn auto motors repair dental medical health clinic hospital pharmacy fitness gym salon spa restaurant cafe coffee
      bakery pizza grill catering foods market store shop hotel motel inn resort club school academy college university
      institute foundation society center centre council department office city county community`,
    /** What visitors say around a name or a word, without accents or apostrophes. The door's hearing explains each. */
    hears: {
      digits: 'zero one two three four five six seven eight nine',
      greeting: `hi, hello, hey, hiya, howdy, yo, hi there, hello there, hey there, good morning, good afternoon,
        good evening, good day, morning, afternoon, evening, yes, yeah, yep, yup, ok, okay, sure, alright, well, so, oh,
        ah, i said`,
      introduction: `im, i am, its, it is, this is, its me, my name, my name is, my names, the names, my full name is,
        my first name is, im called, i am called`,
      here: 'here, speaking',
      padding: `um, umm, uh, uhh, er, erm, hmm, mr, mister, mrs, ms, miss, dr, doctor, professor, last name, last name is,
        my last name is, surname, surname is, my surname is, thats, that is, spelled, spelt`,
      secret: `word, words, word today, word for today, word of the day, password, pass phrase, passphrase, code, code word,
        passcode, pin, pin number, keypad entry, users keypad entry, say`,
      is: 'is',
      filler: `no, right, sorry, excuse me, i, a, an, the, like, maybe, i think, i guess, i believe, i have, ive got, my,
        todays, secret, magic, try, how about, what about, can you, could you, would you, number, number is`,
      aside: `just, only, actually, and, but, please, thanks, thank you, cheers, calling, again, today, how are you, im late,
        im early, im outside, im downstairs, pound, hash, can you hear me, open the door, open up, let me in, buzz me in`,
      turn: 'or, is it, would it be, it should be, name, name is, first name, says, said, told, think',
      other: `to, for, from, with, about, at, of, see, meet, meeting, visiting, need, want, call, tell, know, appointment,
        interview, not, isnt, never, cant, me, you, your, she, shes, her, he, hes, him, his, they, their, who, where, there,
        sent, expecting, delivery, package, parcel, courier, order, has`,
    },
  },

  /** What either line says outside a tool's result. */
  line: {
    stillThere: 'Are you still there?',
    cannotHear: "I can't hear you, so I'll end the call. Goodbye.",
    askingTheTeam: "One moment, I'll ask the team.",
    stillWaiting: "Thanks for waiting. I'm still trying.",
    tryAgainShortly: 'Sorry, we cannot take your call just now. Please try again shortly.',
    blocked: 'Sorry, we cannot take this call. Goodbye.',
    /** Fits the assistant's words when it has asked for something that people read out in parts. */
    asksForDictation:
      /\b(what|which|have|give|tell|repeat|read|say)\b[^.?]*\b(number|e-?mail|address|code|PIN)\b[^.]*\?|\bspell\b/,
  },

  questions: {
    notKnown: "I'm sorry, I don't know that. Shall I have someone call you back about it?",
  },

  /** The receptionist's greeting, promises and transfers. */
  desk: {
    disclosure: (business: string, assistant: string): string =>
      `Thanks for calling ${business}. This is ${assistant}, an AI assistant, and this call may be recorded.`,
    /** Follows a greeting in another language, so it discloses too. */
    alsoSpoken: 'I also speak English: I am an AI, and this call may be recorded.',
    howCanIHelp: 'How can I help?',
    anythingElse: 'Is there anything else?',
    promise: (team: string | undefined, when: string): string =>
      `${team ? `Our ${team.replace(/ team$/i, '')} team` : 'We'} will call you back ${when}.`,
    soon: 'as soon as possible',
    urgently: 'as soon as possible. I have marked it urgent',
    numberTaken: (number: string, extension?: string): string =>
      `I have ${number}${extension ? `, extension ${extension}` : ''}.`,
    askNumber: 'What number can we call you back on?',
    nobodyFree: "I'm sorry, nobody can take the call just now.",
    puttingThrough: "One moment, I'm putting you through.",
    pleaseHold: 'Please hold.',
    nobodyAnswered: "I'm sorry, nobody picked up.",
    /** Said to whoever takes a transfer, before the caller is joined. */
    introduction: (business: string, caller: string | null): string =>
      `This is the assistant at ${business}, putting through ${caller ?? 'a caller'}.`,
    messageTaken: "I've passed that to the team.",
    noteAdded: "I've put that on the booking, and passed it to the team.",
    ringingBack: (business: string, assistant: string): string =>
      `Hello, this is ${assistant}, an AI assistant at ${business}, and this call may be recorded. You asked us to call you back. Is now a good time to put you through?`,
    ringBackMissed: "I'm sorry, nobody picked up. The team will call you back.",
  },

  /** Texts and emails to a customer. None may ask for the reply CANCEL, which carriers take for an opt-out. */
  written: {
    booked: (service: string, when: string): string => `${service} is booked for ${when}.`,
    moved: (service: string, when: string): string => `${service} has moved to ${when}.`,
    cancelled: (service: string, when: string): string => `${service} on ${when} is cancelled.`,
    reminder: (service: string, when: string): string => `Reminder of ${service} on ${when}.`,
    with: (service: string, staff: string): string => `${service} with ${staff}`,
    for: (service: string, name: string): string => `${service} for ${name}`,
    window: (day: string, from: string, until: string): string => `${day}, between ${from} and ${until}`,
    repeats: {
      weekly: 'It repeats every week.',
      every_2_weeks: 'It repeats every 2 weeks.',
      every_3_weeks: 'It repeats every 3 weeks.',
      every_4_weeks: 'It repeats every 4 weeks.',
      monthly: 'It repeats every month.',
    },
    laterCancelled: 'So are the visits after it.',
    toChange: (phone = 'us'): string => `To change it, call ${phone}.`,
    toRebook: (phone = 'us'): string => `To rebook, call ${phone}.`,
    optOut: 'Reply STOP to opt out.',
    optIn: 'Reply YES for updates, STOP to opt out.',
    codeSubject: (business: string): string => `Your code for ${business}`,
    code: (business: string, code: string): string =>
      `${business}: your code is ${code}. Give it only on the call that you made to us.`,
    unsubscribeAt: (link: string): string => `To stop these emails: ${link}`,
    confirmAt: (link: string): string =>
      `We will write again only if you ask. To get updates, or to refuse them: ${link}`,
    emailsFrom: (business: string): string => `Emails about your bookings with ${business}`,
    keepEmails: 'Send me updates',
    stopEmails: 'Unsubscribe',
    emailsKept: 'You will get updates by email.',
    emailsStopped: 'You are unsubscribed.',
  },

  /** What people write back, without accents or apostrophes. Outreach's reading of replies explains each. */
  replies: {
    start: 'start, unstop, yes',
    stop: 'stop, stopall, unsubscribe, unsub, optout, revoke, remove',
    stopAlone: 'cancel, end, quit',
    padding: 'please, pls, plz, thanks, thank, you, now, just, ok, all, it, me, this, these, already, i, said, and',
    stopAnywhere: `unsubscribe, opt out, opt me out, remove me, take me off, remove my number, delete my number,
      lose my number, remove this number, take my number off, take this number off, wrong number, wrong person,
      leave me alone`,
    refusal: 'stop, quit, cease, end, cancel, no, no more, no longer, enough, dont, do not, never, rather not',
    between:
      'want, wish, need, to, send, receive, me, us, any, more, further, of, these, the, your, all, with, ever, be',
    texting: `text, texts, texting, texted, txt, txts, txting, message, messages, messaging, msg, msgs, sms, contact,
      contacting, contacted, sending, spamming, bothering, reminders, notifications`,
    harmless: `stop by, stop in, stop over, stop at, stop round, stop around, bus stop, stop sign, stop light, first stop,
      next stop, last stop, dont stop, do not stop, wont stop, never stop, non stop`,
    doubtful: `spam, scam, who is this, who are you, whos this, not interested, go away, harassment, harassing, block you,
      report you, fuck, piss off, not me, didnt sign up, never signed up, didnt ask, too many, off your list, annoying`,
    doubtfulAlone: 'no, nope, no more, enough',
  },
};
