version: 2
project_name: troupe
dist: dist/release

before:
  hooks:
    - mkdir -p dist/completions
    - sh -c 'CGO_ENABLED=0 go build -trimpath -o dist/troupe ./cmd/troupe'
    - sh -c 'dist/troupe completion bash > dist/completions/troupe.bash'
    - sh -c 'dist/troupe completion zsh > dist/completions/_troupe'
    - sh -c 'dist/troupe completion fish > dist/completions/troupe.fish'
    - sh -c 'dist/troupe completion powershell > dist/completions/troupe.ps1'

builds:
  - main: ./cmd/troupe
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - {src: dist/completions/*, dst: completions, strip_parent: true}

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written for users; commit subjects are not.
changelog:
  disable: true

release:
  github: {owner: troupe, name: troupe}
  prerelease: auto
  footer: CHANGELOG.md, in each archive, lists the changes.
