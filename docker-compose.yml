# Run "npx foyer deploy" first: it writes .env and deploy/. docs/deployment.md has the rest.
name: foyer

x-foyer: &foyer
  image: foyer
  pull_policy: never
  user: ${FOYER_UID:?Run "npx foyer deploy" first}
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  volumes: [./sites:/foyer/sites:ro]

x-service: &service
  <<: *foyer
  # Each container has a data folder of its own, for the sites' last good versions.
  volumes: [./sites:/foyer/sites:ro, /foyer/data]
  restart: unless-stopped
  # Long enough for a visitor's wait for approval to end.
  stop_grace_period: 50s
  environment:
    FOYER_PUBLIC_URL: ${FOYER_PUBLIC_URL:-}
    FOYER_HEALTH_PORT: "3001"
  depends_on:
    migrate: { condition: service_completed_successfully }
  healthcheck:
    test: [CMD, wget, -q, -O, "-", "http://127.0.0.1:3001"]
    <<: &often { interval: 5s, timeout: 3s, retries: 5, start_period: 60s }

services:
  nats:
    image: nats:2.11-alpine
    restart: unless-stopped
    command: [--config, /etc/nats/nats.conf]
    volumes:
      - ./deploy/nats.conf:/etc/nats/nats.conf:ro
      - ./deploy/nats-users.conf:/etc/nats/nats-users.conf:ro
      - nats:/data
    healthcheck:
      test: [CMD, wget, -q, -O, "-", "http://127.0.0.1:8222/healthz"]
      <<: *often

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Statements and their errors quote callers' details, so they stay out of the log.
    command: [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    env_file: deploy/postgres.env
    shm_size: 256mb
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, as the server that the image starts to set itself up listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, foyer]
      <<: *often

  # The only container with an administrator's rights. It also runs commands: docker compose run --rm migrate status
  migrate:
    <<: *foyer
    build: { context: ., dockerfile: infra/Dockerfile }
    pull_policy: build
    command: [migrate]
    env_file: deploy/admin.env
    # "vapi sync" keeps the numbers' old settings in the data folder, for --undo.
    volumes: [./sites:/foyer/sites:ro, ./deploy/data:/foyer/data, recordings:/foyer/data/recordings]
    environment:
      FOYER_URL: http://gateway:3000
      FOYER_PUBLIC_URL: ${FOYER_PUBLIC_URL:-}
    depends_on:
      nats: { condition: service_healthy }
      postgres: { condition: service_healthy }

  gateway:
    <<: *service
    command: [up, --only, gateway, --host, 0.0.0.0, --port, "3000"]
    env_file: deploy/gateway.env
    # It speaks plain HTTP, so it is for a tunnel or a TLS proxy on this machine.
    ports: ["${FOYER_BIND:-127.0.0.1}:${FOYER_PORT:-3000}:3000"]

  settings: { <<: *service, command: [up, --only, settings], env_file: deploy/settings.env }
  identity: { <<: *service, command: [up, --only, identity], env_file: deploy/identity.env }
  door: { <<: *service, command: [up, --only, door], env_file: deploy/door.env }
  knowledge: { <<: *service, command: [up, --only, knowledge], env_file: deploy/knowledge.env }
  notifier: { <<: *service, command: [up, --only, notifier], env_file: deploy/notifier.env }
  console: { <<: *service, command: [up, --only, console], env_file: deploy/console.env }
  approval: { <<: *service, command: [up, --only, approval], env_file: deploy/approval.env }
  calendar: { <<: *service, command: [up, --only, calendar], env_file: deploy/calendar.env }
  recording:
    <<: *service
    command: [up, --only, recording]
    env_file: deploy/recording.env
    volumes: [./sites:/foyer/sites:ro, /foyer/data, recordings:/foyer/data/recordings]
  crm: { <<: *service, command: [up, --only, crm], env_file: deploy/crm.env }
  outreach: { <<: *service, command: [up, --only, outreach], env_file: deploy/outreach.env }
  compliance: { <<: *service, command: [up, --only, compliance], env_file: deploy/compliance.env }

volumes:
  nats:
  postgres:
  recordings:
