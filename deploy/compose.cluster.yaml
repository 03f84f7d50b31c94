# Three NATS nodes, and three copies of every stream. Use it from a deployment's first start:
#   docker compose -f compose.yaml -f compose.cluster.yaml up --build --wait

x-cluster: &cluster
  ROUTE_PASSWORD: ${ROUTE_PASSWORD:?run deploy/init.sh}
  ROUTES: >-
    ["nats://route:${ROUTE_PASSWORD}@nats:6222",
    "nats://route:${ROUTE_PASSWORD}@nats-2:6222",
    "nats://route:${ROUTE_PASSWORD}@nats-3:6222"]

x-node: &node
  extends: {file: compose.yaml, service: nats}
  command: [--config, /etc/nats/cluster.conf]

x-replicated: &replicated
  environment:
    NATS_URL: nats://nats:4222,nats://nats-2:4222,nats://nats-3:4222
    TROUPE_REPLICAS: "3"
  depends_on:
    nats-2: {condition: service_healthy}
    nats-3: {condition: service_healthy}

services:
  nats:
    command: [--config, /etc/nats/cluster.conf]
    environment: {<<: *cluster, NODE: nats}
  nats-2:
    <<: *node
    build: !reset null
    environment: {<<: *cluster, NODE: nats-2}
    volumes: ["nats-2:/data"]
  nats-3:
    <<: *node
    build: !reset null
    environment: {<<: *cluster, NODE: nats-3}
    volumes: ["nats-3:/data"]

  demo: *replicated
  gateway: *replicated
  supervisor: *replicated
  plan: *replicated
  search: *replicated
  policy: *replicated
  vision: *replicated
  synth: *replicated
  orders: *replicated
  worker: *replicated

volumes:
  nats-2:
  nats-3:
