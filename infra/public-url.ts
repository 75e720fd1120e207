import { SetupError } from '#libs/config/setup-error.ts';

/** The address with no trailing slash. Every assistant's tools are sent to it, so a bad one would spoil each call. */
export function readPublicUrl(address: string): string {
  const url = URL.parse(address);
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url.href.replace(/\/+$/, '');
  throw new SetupError(
    `"${address}" cannot be Foyer's public address. Write it whole, as in https://foyer.example.com.`,
  );
}
