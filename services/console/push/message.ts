/** What the service worker is sent, and shows. */
export interface PushMessage {
  title: string;
  body: string;
  /** What a tap opens, from the console's root. */
  path: string;
  /** A message replaces an earlier one with the same tag. */
  tag: string;
  /** It stays on the screen until it is dealt with. */
  urgent: boolean;
}
