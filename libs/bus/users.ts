import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';

export function serviceUser(service: ServiceName): string {
  return `foyer_${service}`;
}

export function robotUser(site: string): string {
  return `foyer_robot_${site}`;
}

/** The restricted user that a NATS URL names, and the one service that it may run. */
export function restrictedUser(url: string): { name: string; service: ServiceName } | undefined {
  const name = /^(?:\w+:\/\/)?([\w-]+):[^@]*@/.exec(url)?.[1] ?? '';
  const service = name.startsWith(robotUser(''))
    ? 'notifier'
    : SERVICE_NAMES.find((each) => serviceUser(each) === name);
  return service && { name, service };
}
