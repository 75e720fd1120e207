/** Letters only, since a name with digits in it is taken for a secret. */
export function nameOf(serial: number): string {
  return `Pat Mc${[...String(serial)].map((digit) => 'bdfgklmnrs'[Number(digit)]).join('a')}on`;
}
