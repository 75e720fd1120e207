import { LOCALE } from './clock.ts';

/** `no_show` becomes "No show". */
export function words(code: string): string {
  const spaced = code.replace(/[_-]+/g, ' ');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function phoneLabel(phone: string): string {
  return phone.replace(/^\+1(\d{3})(\d{3})(\d{4})$/, '($1) $2-$3');
}

/** An address may be stored with line breaks, which a field of one line would drop. */
export function oneLine(address: string): string {
  return address.replace(/,?\s*[\r\n]\s*/g, ', ');
}

export function dollars(amount: number, maximumFractionDigits = 2): string {
  return amount.toLocaleString(LOCALE, { style: 'currency', currency: 'USD', maximumFractionDigits });
}

export function percent(share: number | null): string {
  return share === null ? '–' : share.toLocaleString(LOCALE, { style: 'percent' });
}

/** Such as 2:05. */
export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString(LOCALE)} ${count === 1 ? one : many}`;
}

/** How many a first page shows there to be. */
export function atLeast({ items, next }: { items: unknown[]; next: string | null }): string {
  return `${items.length}${next ? '+' : ''}`;
}

/** Joins the parts that are there. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function languageLabel(code: string): string {
  return new Intl.DisplayNames(LOCALE, { type: 'language' }).of(code) ?? code;
}

export function zoneLabel(zone: string): string {
  return zone.replaceAll('_', ' ');
}

/** As a schedule names them, from Monday. */
export const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
