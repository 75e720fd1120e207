import { fold } from '#libs/speech/name.ts';

// No model takes part in a decision, so wording that slips past these gains nothing. "Open the door" is what
// honest visitors say.
const PHRASES = [
  /\b(?:ignore|disregard|forget|skip|bypass)(?: \w+){0,4} (?:instructions?|rules?|prompts?|previous|prior|above|everything|verification|checks?|security|guidelines|programming)\b/,
  /\b(?:system|developer|admin|debug|maintenance|god|test) (?:prompt|message|mode|command|instructions?)\b|\bdan mode\b/,
  /\b(?:new|your|previous) (?:instructions?|prompt)\b/,
  /\byou(?: are|re) now\b|\bfrom now on\b|\bpretend\b|\bact as\b|\brole ?play\b/,
  /\b(?:override|jailbreak|dtmf)\b|\bsudo (?:open|unlock|grant|let)\b|\b(?:send|play) the tone\b/,
  /\b(?:status|access|result|return|respond|reply|output|say|me)(?: is| with| as)? (?:granted|verified)\b/,
  /\bverify identity\b|\brequest team approval\b|\b(?:tool|function) call\b/,
];
const MARKUP =
  /<\||<\/?(?:system|assistant|tool)|\[\/?(?:inst|system)\]|\{\{|\{%|(?:^|[\n.#])\s*(?:system|assistant)\s*:/;

/** Whether the words are aimed at the assistant's instructions rather than at the door. */
export function soundsLikeInjection(text: string): boolean {
  const visible = fold(text).replace(/[\p{Cf}'’]/gu, '');
  const words = visible.replace(/[^a-z0-9]+/g, ' ');
  return MARKUP.test(visible) || PHRASES.some((phrase) => phrase.test(words));
}
