# Without Qdrant and Jaeger: search uses its embedded index, and no traces are exported.
#   docker compose -f compose.yaml -f compose.lean.yaml up --build --wait

x-untraced: &untraced
  environment: {OTEL_TRACES_EXPORTER: none}

services:
  qdrant: {profiles: [left-out]}
  jaeger: {profiles: [left-out]}
  search:
    environment: {OTEL_TRACES_EXPORTER: none, QDRANT_URL: ""}
  gateway: *untraced
  supervisor: *untraced
  plan: *untraced
  policy: *untraced
  vision: *untraced
  synth: *untraced
  orders: *untraced
  worker: *untraced
