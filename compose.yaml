# docs/production.md says what goes in .env, and how to start.
name: looplab

x-looplab: &looplab
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    LOOPLAB_DATABASE_URL: postgres://looplab:${POSTGRES_PASSWORD:?Set it in .env}@database/looplab
    LOOPLAB_REDIS_URL: redis://redis:6379/0
    LOOPLAB_SECRET_KEY: ${LOOPLAB_SECRET_KEY:?Set it in .env}
    LOOPLAB_URL: ${LOOPLAB_URL:?Set it in .env}
  depends_on:
    database: {condition: service_healthy}
    redis: {condition: service_started}
  logging: &rotated
    driver: local

services:
  web:
    <<: *looplab
    command: looplab serve --only web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *looplab
    command: looplab serve --only worker

  playground:
    <<: *looplab
    command: looplab serve --only playground
    cpu_shares: 100 # the others have 1024; niceness does not count between containers

  sweeper:
    <<: *looplab
    command: looplab serve --only sweeper

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: looplab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, looplab]
      interval: 2s
      retries: 30
    logging: *rotated

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    logging: *rotated

volumes:
  database:
