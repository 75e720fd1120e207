/** Cuts text to a length, leaving no half of a character. Dots mark the cut, as `…` would double the cost of an SMS. */
export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 3).replace(/\p{Surrogate}$/u, '')}...`;
}
