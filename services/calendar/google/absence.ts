// Google makes an all-day event Free unless told otherwise, and few owners notice. So its title has to tell a day away
// from a reminder, and its grammar does: what an event is stands last in a phrase, and a reminder begins with a verb.

const ABSENCE =
  /(?:^| )(?:closed|closure|holidays?|vacations?|pto|ooo|leave|sick(?: days?)?|away|off(?: work)?|unavailable|not (?:working|available|in)|no work|out(?: of(?: the)? (?:office|town))|^out|cerrado|vacaciones|feriado)$/;
// What follows one of these only says where, why or for how long.
const DETAIL =
  / (?:for|in(?= )|at|to|until|till|through|from|with|due|because|before|after|about|all (?:day|week)|today|this|next|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d\w*)\b.*/;
const ERRAND =
  /^(?:book|plan|order|buy|pay|send|submit|request|approve|ask|check|confirm|schedule|remind|prep|prepare|pack|announce|post|discuss|review|call|email|drop|kick|sign|turn|switch|put|give|throw|cut|write|cancel|update|track|log)\b/;

/** "Bob on vacation" and "Closed for stocktaking" do. "Order holiday cards" and "PTO meeting" do not. */
export function namesAbsence(title: string): boolean {
  const phrases = title
    .toLowerCase()
    .replace(/(?<=\b\p{L})\.|['’]/gu, '')
    .split(/[^\p{L}\d -]| - /u)
    .map((phrase) => phrase.replace(/[ -]+/g, ' ').trim());
  return (
    !phrases.some((phrase) => ERRAND.test(phrase)) && phrases.some((phrase) => ABSENCE.test(phrase.replace(DETAIL, '')))
  );
}
