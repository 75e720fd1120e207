import { robotPermissions, servicePermissions } from '#libs/bus/permissions.ts';
import { robotUser, serviceUser } from '#libs/bus/permissions-users.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';

export const NATS_ADMIN = 'foyer';

/** The `authorization` of a NATS server: an administrator, a user for each service, and one for each door's robot. */
export function natsAuthorization(doors: string[], passwordOf: (user: string) => string): object {
  const users = [
    { user: NATS_ADMIN },
    ...SERVICE_NAMES.map((service) => ({
      user: serviceUser(service),
      permissions: servicePermissions(service, doors),
    })),
    ...doors.map((site) => ({ user: robotUser(site), permissions: robotPermissions(site) })),
  ];
  return { users: users.map((each) => ({ ...each, password: passwordOf(each.user) })) };
}

/** The whole configuration of the one server in docker-compose.yml. */
export const NATS_CONFIG = `listen: 4222
http: 127.0.0.1:8222
max_payload: 8MB
jetstream { store_dir: /data, sync_interval: always }
include nats-users.conf
`;
