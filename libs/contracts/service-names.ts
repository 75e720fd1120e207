/** In dependency order: a service sends requests only to those before it. */
export const SERVICE_NAMES = [
  'settings',
  'identity',
  'door',
  'knowledge',
  'notifier',
  'console',
  'approval',
  'calendar',
  'recording',
  'crm',
  'outreach',
  'compliance',
  'gateway',
] as const;

export type ServiceName = (typeof SERVICE_NAMES)[number];

export function hasDatabase(service: ServiceName): boolean {
  return service !== 'notifier' && service !== 'gateway';
}
