FROM node:24-trixie-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/build && /opt/build/bin/pip wheel --no-deps --wheel-dir /wheel .

FROM python:3.11-slim-trixie
# For backups. It must be no older than the server in compose.yaml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/wheel,target=/wheel pip install --no-cache-dir /wheel/*.whl
RUN useradd --system --create-home looplab
USER looplab
WORKDIR /home/looplab
ENV LOOPLAB_LOG=json
EXPOSE 8000
CMD ["looplab", "serve", "--only", "web", "--host", "0.0.0.0"]
