import { tidy } from './tidy.ts';

/**
 * Words that leave a time as it is. Any other word that no phrase reads has the caller asked again, since it may turn
 * the meaning round: "skip Friday", "the Tuesday following Passover". So a word belongs here only if it is harmless
 * wherever it stands, or if a phrase reads its other uses first.
 */
export const FILLER = new Set(
  [
    // Sounds and manners
    `, ah alright anyway er hello hey hi hm hmm honestly kindly like oh ok okay please really right sure thank thanks uh
     um umm well yeah yep yes appreciate maam sir`,
    // Grammar
    `a about all am an are as at be can could did do does during either for had has have here i id if ill im in is it itd
     its just lets me might much my of on our shall should some that thatd thatll thats the them then there theres
     these they this those us was we were what whatevers whats when whens which whichever will with within would
     you youd your youre youve gonna must wanna yall`,
    // Asking
    `able appointment appointments appt arrange ask asked asking book booking caller chance check come coming consider
     customer done find fit get getting give go going got guess guys hope hopefully hoping let look looking love make
     manage mean need needed needs possible possibly put request requested reserve say schedule scheduled see send set
     slot slots somebody someone something spot spots squeeze suppose take team think thinking try visit want wanted
     wants wondering again aim aiming believe crew options pencil room said shoot space tech technician`,
    // The job
    `assessment care checkup clean cleaning cleanup consult consultation estimate exam haircut inspection install
     installation job lawn maintenance massage mow mowing quote repair service session treatment trim trimming yard`,
    // Approval
    `amazing awesome best better both brilliant convenient cool easier easiest easy excellent fantastic favorite fine
     free good great happy home ideal ideally lovely nice open perfect perfectly preferable preference preferred sounds
     suit suits super wonderful work works doable nicely terrific`,
    // Degree
    `actually also anywhere approx approximately around basically definitely even exactly fairly generally kind kinda
     mostly near normally only point pretty probably quite roughly sharp sort still totally toward towards
     typically usually most shortly thereabouts`,
    // Words that go with a time. `readWhen` has refused a zone that is not the site's.
    `date dates day days daytime every oclock remainder rest time times upcoming window entire remaining throughout timeframe whole
     local standard daylight zone eastern central mountain pacific est edt cst cdt mst mdt pst pdt et ct mt pt`,
  ].flatMap((words) => words.split(/\s+/)),
);

/** Only a whole name counts, as "spring" alone is a time. The number in "2 hour clean" would be read as one too. */
export function isInServiceName(word: string, text: string, services: { name: string }[]): boolean {
  return services.some(({ name }) => {
    const words = tidy(name, 'UTC');
    return !/\d/.test(words) && text.includes(words) && words.split(' ').includes(word);
  });
}
