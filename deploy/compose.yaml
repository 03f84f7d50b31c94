# Troupe as independent services. Start it with: ./init.sh && docker compose up --build --wait
name: troupe

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile
  args:
    GO_IMAGE: ${GO_IMAGE:-golang:1.27}
    NATS_IMAGE: ${NATS_IMAGE:-nats:2.15.4}

x-service: &service
  <<: *confined
  image: ${TROUPE_APP_IMAGE:-troupe:local}
  pull_policy: never
  # A service drains for up to 25 s.
  stop_grace_period: 30s
  depends_on:
    nats: {condition: service_healthy}

# A variable with no value is taken from .env or the shell, if it is set there.
x-settings: &settings
  NATS_URL: nats://nats:4222
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT-http://jaeger:4318}
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  TROUPE_LOG_FORMAT:
  TROUPE_LOG_LEVEL:
  # It opens /metrics. The operator's own token would let an agent read conversations over HTTP.
  TROUPE_ADMIN_TOKEN: ${METRICS_TOKEN:?run deploy/init.sh}

x-models: &models
  OPENAI_BASE_URL:
  OPENAI_API_KEY:
  TROUPE_MODEL:
  TROUPE_FAST_MODEL:
  TROUPE_VISION_MODEL:
  TROUPE_CHECK_MODEL:
  TROUPE_EMBEDDING_MODEL:
  TROUPE_MODEL_TIMEOUT:
  TROUPE_REASONING_EFFORT:
  TROUPE_PRICE:

services:
  nats:
    <<: *confined
    image: ${TROUPE_NATS_IMAGE:-troupe-nats:local}
    pull_policy: never
    build: {<<: *build, target: nats}
    command: [--config, /etc/nats/server.conf]
    environment:
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run deploy/init.sh}
      GATEWAY_PASSWORD: ${GATEWAY_PASSWORD:?run deploy/init.sh}
      SUPERVISOR_PASSWORD: ${SUPERVISOR_PASSWORD:?run deploy/init.sh}
      PLAN_PASSWORD: ${PLAN_PASSWORD:?run deploy/init.sh}
      SEARCH_PASSWORD: ${SEARCH_PASSWORD:?run deploy/init.sh}
      POLICY_PASSWORD: ${POLICY_PASSWORD:?run deploy/init.sh}
      VISION_PASSWORD: ${VISION_PASSWORD:?run deploy/init.sh}
      SYNTH_PASSWORD: ${SYNTH_PASSWORD:?run deploy/init.sh}
      ORDERS_PASSWORD: ${ORDERS_PASSWORD:?run deploy/init.sh}
      WORKER_PASSWORD: ${WORKER_PASSWORD:?run deploy/init.sh}
    volumes: ["./nats:/etc/nats:ro", "nats:/data"]
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, /troupe, probe, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 5m

  qdrant:
    image: ${QDRANT_IMAGE:-qdrant/qdrant:v1.19.0}
    restart: unless-stopped
    logging: *logging
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY:?run deploy/init.sh}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["qdrant:/qdrant/storage"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6334"]
      interval: 5s
      start_period: 2m

  jaeger:
    image: ${JAEGER_IMAGE:-jaegertracing/jaeger:2.10.0}
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:${JAEGER_PORT:-16686}:16686"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:16686/"]
      interval: 5s
      start_period: 1m

  # Loads the demo shop and exits. It never replaces a real shop.
  demo:
    <<: *service
    restart: on-failure:5
    command: [load, --demo]
    healthcheck: {disable: true}
    environment:
      <<: *settings
      NATS_USER: gateway
      NATS_PASSWORD: ${GATEWAY_PASSWORD}

  gateway:
    <<: *service
    # The one build of the image that every service runs.
    build: {<<: *build, target: troupe}
    command: [run, gateway]
    ports: ["127.0.0.1:${GATEWAY_PORT:-8080}:8080"]
    depends_on:
      demo: {condition: service_completed_successfully}
    environment:
      <<: *settings
      NATS_USER: gateway
      NATS_PASSWORD: ${GATEWAY_PASSWORD}
      TROUPE_ADMIN_TOKEN: ${TROUPE_ADMIN_TOKEN:?run deploy/init.sh}
      TROUPE_ORIGIN:
      TROUPE_TRUSTED_PROXY:
      TROUPE_TURNS_PER_MINUTE:
      TROUPE_RETENTION:
      TROUPE_CHAT_NAME:
      TROUPE_CHAT_GREETING:
      TROUPE_CHAT_SUGGESTION:
      TROUPE_CHAT_COLOR:

  supervisor:
    <<: *service
    command: [run, supervisor]
    environment:
      <<: *settings
      NATS_USER: supervisor
      NATS_PASSWORD: ${SUPERVISOR_PASSWORD}
      TROUPE_DAILY_TOKENS:
      TROUPE_MODEL:
      TROUPE_FAST_MODEL:
      TROUPE_VISION_MODEL:
      TROUPE_MODEL_TIMEOUT:
      TROUPE_PRICE:

  plan:
    <<: *service
    command: [run, plan]
    environment:
      <<: [*settings, *models]
      NATS_USER: plan
      NATS_PASSWORD: ${PLAN_PASSWORD}

  search:
    <<: *service
    command: [run, search]
    depends_on:
      nats: {condition: service_healthy}
      qdrant: {condition: service_healthy, required: false}
    environment:
      <<: [*settings, *models]
      NATS_USER: search
      NATS_PASSWORD: ${SEARCH_PASSWORD}
      QDRANT_URL: ${QDRANT_URL-http://qdrant:6334}
      QDRANT_API_KEY: ${QDRANT_API_KEY}

  policy:
    <<: *service
    command: [run, policy]
    environment:
      <<: [*settings, *models]
      NATS_USER: policy
      NATS_PASSWORD: ${POLICY_PASSWORD}

  vision:
    <<: *service
    command: [run, vision]
    environment:
      <<: [*settings, *models]
      NATS_USER: vision
      NATS_PASSWORD: ${VISION_PASSWORD}

  synth:
    <<: *service
    command: [run, synth]
    environment:
      <<: [*settings, *models]
      NATS_USER: synth
      NATS_PASSWORD: ${SYNTH_PASSWORD}

  orders:
    <<: *service
    command: [run, orders]
    environment:
      <<: *settings
      NATS_USER: orders
      NATS_PASSWORD: ${ORDERS_PASSWORD}
      TROUPE_ORDER_WEBHOOK:
      TROUPE_ORDER_SECRET:

  worker:
    <<: *service
    command: [run, worker]
    environment:
      <<: [*settings, *models]
      NATS_USER: worker
      NATS_PASSWORD: ${WORKER_PASSWORD}
      TAVILY_API_KEY:
      TROUPE_SEARXNG_URL:
      TROUPE_FETCH_PAGES:
      TROUPE_FETCH_ALLOW:

volumes:
  nats:
  qdrant:
