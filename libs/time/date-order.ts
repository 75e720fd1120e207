export type DateOrder = 'dmy' | 'mdy';

/** Nothing for a country that writes the year first, or uses both orders. */
export function orderOfCountry(country: string): DateOrder | undefined {
  const { language } = new Intl.Locale(`und-${country}`).maximize();
  const [first] = new Intl.DateTimeFormat(`${language}-${country}`).formatToParts(0);
  if (first?.type === 'day') return 'dmy';
  return first?.type === 'month' ? 'mdy' : undefined;
}
