import { robotSubjects, servicePermissions } from '#libs/bus/permissions.ts';
import { robotUser, serviceUser } from '#libs/bus/users.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';

export const NATS_ADMIN = 'foyer';
const ACCOUNT = 'foyer';

/**
 * The `accounts` of a NATS server: one for the administrator and the services, and one for each door's robot.
 * NATS does not check where a sender asks for its reply to go, and only an account keeps that inside.
 */
export function natsAccounts(doors: string[], passwordOf: (user: string) => string): object {
  const login = (user: string): object => ({ user, password: passwordOf(user) });
  const services = SERVICE_NAMES.map((name) => ({
    ...login(serviceUser(name)),
    permissions: servicePermissions(name, doors),
  }));
  const exports = doors.flatMap((site) =>
    robotSubjects(site).map((service) => ({ service, accounts: [robotUser(site)], response_type: 'stream' })),
  );
  const robots = doors.map((site) => {
    const imports = robotSubjects(site).map((subject) => ({ service: { account: ACCOUNT, subject } }));
    return [robotUser(site), { users: [login(robotUser(site))], imports }];
  });
  return {
    [ACCOUNT]: { jetstream: 'enabled', users: [login(NATS_ADMIN), ...services], exports },
    ...Object.fromEntries(robots),
  };
}

/** The whole configuration of the one server in docker-compose.yml. */
export const NATS_CONFIG = `listen: 4222
http: 127.0.0.1:8222
max_payload: 8MB
jetstream { store_dir: /data, sync_interval: always, max_file_store: 1TB }
include nats-users.conf
`;
