# For an installation whose recordings are in the MinIO that docker-compose.yml once had. "foyer deploy" names this
# file in .env when deploy/s3.env exists. The image is the one that such a machine has already.
services:
  s3:
    image: quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z
    pull_policy: never
    restart: unless-stopped
    command: [server, /data]
    env_file: deploy/s3.env
    environment: { MINIO_BROWSER: "off", MINIO_UPDATE: "off" }
    volumes: [s3:/data]
    healthcheck: { test: [CMD, mc, ready, local], interval: 5s, timeout: 3s, retries: 5, start_period: 60s }

  migrate:
    depends_on:
      s3: { condition: service_healthy }

volumes:
  s3:
