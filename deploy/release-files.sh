#!/usr/bin/env bash
# Writes to dist/ the files that a release archive holds beside the binary. GoReleaser calls it.
set -euo pipefail
export CGO_ENABLED=0

mkdir -p dist/completions
go build -trimpath -o dist/troupe ./cmd/troupe
dist/troupe completion bash >dist/completions/troupe.bash
dist/troupe completion zsh >dist/completions/_troupe
dist/troupe completion fish >dist/completions/troupe.fish
dist/troupe completion powershell >dist/completions/troupe.ps1

# The licences of the code that is linked in ask to be passed on with a binary.
linked_modules() {
  echo "Go $(go env GOROOT)"
  for os in linux darwin windows; do
    GOOS=$os go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/troupe
  done | sort -u
}
linked_modules | while read -r module folder; do
  find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort | while read -r file; do
    printf '\n==== %s: %s ====\n\n' "$module" "${file##*/}"
    cat "$file"
  done
done >dist/THIRD-PARTY-LICENSES.txt
