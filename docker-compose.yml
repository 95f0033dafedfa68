# docs/operating.md says how to start it.
services:
  bulgu:
    build: .
    command: ["bulgu", "serve", "--host", "0.0.0.0", "--log-requests", "--workers", "${BULGU_WORKERS:-2}"]
    environment:
      BULGU_DATABASE_URL: postgresql://bulgu@postgres/bulgu
      # Apart from the URL, so that it may have any characters.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD into .env}
      BULGU_PUBLIC_URL: ${BULGU_PUBLIC_URL:-}
      BULGU_CACHE_MB: ${BULGU_CACHE_MB:-}
      # Only this machine reaches the port, and Docker shows it under an address of its own network.
      BULGU_PROXIES: ${BULGU_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:${BULGU_PORT:-8000}:8000
    volumes:
      - files:/data
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: bulgu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD into .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that sets up a new database listens on its socket only.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "bulgu"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  database:
  files:
