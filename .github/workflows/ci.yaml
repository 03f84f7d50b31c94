name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-go@v6
        with: {go-version: 1.27.x, check-latest: true}
      - uses: actions/setup-python@v6
        with: {python-version: "3.15"}
      - uses: actions/setup-node@v5
        with: {node-version: 26}
      - run: .ci/run
        env:
          # Build from the real Go and NATS images, and run Qdrant and Jaeger.
          TROUPE_TEST_PULL: "1"
