/** Cuts text to a vendor's limit, marking the cut and leaving no half of a character. */
export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 3).replace(/\p{Surrogate}$/u, '')}...`;
}
