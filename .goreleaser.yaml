version: 2
project_name: troupe
dist: dist/release

before:
  hooks: [deploy/release-files.sh]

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
      - docs
      - {src: dist/THIRD-PARTY-LICENSES.txt, strip_parent: true}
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
