# Untested: no container engine was at hand. docs/install.md says how to use it, and what has been checked.
x-fineprint: &fineprint
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 70s
  env_file: .env
  environment:
    DATABASE_URL: postgres://fineprint:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@database/fineprint
    FINEPRINT_SECRET: ${FINEPRINT_SECRET:?Put FINEPRINT_SECRET in .env}
  volumes:
    - files:/data
    - models:/models
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *fineprint
    command: web
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
      start_period: 5m

  worker:
    <<: *fineprint
    command: worker

  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: fineprint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fineprint"]
      interval: 2s
      retries: 30

volumes:
  database:
  files:
  models:
