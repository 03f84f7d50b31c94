version: "2"
run:
  allow-parallel-runners: true
  build-tags: [integration, clients, live]
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, revive, unconvert]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
