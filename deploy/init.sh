#!/bin/sh
# Gives every secret that .env lacks a random value. Those that it has are kept.
set -eu
cd "$(dirname "$0")"
umask 077
touch .env
[ -z "$(tail -c 1 .env)" ] || echo >>.env

for name in TROUPE_ADMIN_TOKEN METRICS_TOKEN QDRANT_API_KEY ADMIN_PASSWORD ROUTE_PASSWORD \
  GATEWAY_PASSWORD SUPERVISOR_PASSWORD PLAN_PASSWORD SEARCH_PASSWORD POLICY_PASSWORD \
  VISION_PASSWORD SYNTH_PASSWORD ORDERS_PASSWORD WORKER_PASSWORD; do
  # NATS would read a value that starts with a digit as a number.
  grep -q "^$name=." .env || echo "$name=s$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >>.env
done
echo "The secrets are in $PWD/.env"
