interface Editable {
  /** What the owner calls it. For a list, it is what they call one of its items. */
  label: string;
  /** Makes a list's items settings of their own, told apart by this key. */
  by?: 'id' | 'name';
  /** The order of its items means nothing, and is not kept. */
  unordered?: true;
  /** Its keys that stay in the file. */
  except?: string[];
  /** It is a rule for bookings, so the calendar is asked whether a change would strand any. */
  booking?: true;
}

/** What an owner may read and change. Every other key stays in the file, and never reaches Postgres or a browser. */
export const EDITABLE: Record<string, Editable> = {
  name: { label: 'Business name' },
  timezone: { label: 'Time zone', booking: true },
  languages: { label: 'Languages' },
  office_phone: { label: 'Office phone' },
  owner_notices: { label: 'Your notices' },
  texts: { label: 'Texts to customers' },
  'reception.assistant_name': { label: "Assistant's name" },
  'reception.greeting': { label: 'Greeting' },
  'reception.emergency_number': { label: 'Emergency number' },
  'reception.hours': { label: 'Opening hours', booking: true },
  'reception.closed': { label: 'Closed days', booking: true },
  'reception.notice': { label: 'Least notice', booking: true },
  'reception.horizon': { label: 'Furthest booking', booking: true },
  'reception.cancellation': { label: 'Late cancellations' },
  'reception.services': { label: 'Service', by: 'id', booking: true },
  // The site's Google account may reach other businesses' calendars.
  'reception.crews': { label: 'Staff', by: 'id', except: ['calendar'], booking: true },
  'reception.service_area': { label: 'Service area', except: ['routes_api_key', 'routes_api_url'], booking: true },
  'reception.teams': { label: 'Team', by: 'name' },
  'reception.on_call': { label: 'On-call number' },
  'reception.urgent_sla': { label: 'Time for urgent callbacks' },
  'reception.calling_hours': { label: 'Hours for ringing back' },
  'reception.documents': { label: 'Document', by: 'name', unordered: true },
  'door.hours': { label: "Door's hours" },
  'door.greeting': { label: "Door's greeting" },
  'door.hosts': { label: 'Hosts' },
  'door.appointment_passes': { label: 'Appointments as passes' },
  'door.appointment_early': { label: 'Early arrival' },
};

export function pathOf(key: string): string[] {
  return key.split('.');
}
