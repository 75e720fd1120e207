import type { Row } from './row.ts';

export const STATUS_COLUMNS = {
  status: [/^(?:appointment|appt|visit|job|booking|event|scheduled?|rsvp|approval)?status$/],
  cancelled: [/^(?:is)?cancell?ed$/],
};

/** Whether a row says that its job or visit is off, in a column of its own or in its status. */
export function isCalledOff(row: Pick<Row<keyof typeof STATUS_COLUMNS>, 'get'>): boolean {
  if (!/^(?:no?|f|false|0)$/i.test(row.get('cancelled') ?? 'no')) return true;
  return /(?<!not )\bcancel|^(?:deleted|declined|denied|rejected|revoked|void)/i.test(row.get('status') ?? '');
}
