#!/usr/bin/env bash
# Usage: notices.sh [NPM_PACKAGE_DIR...]
#
# Prints the licences of everything linked into skillpls for $GOOS, and of the given npm packages.
set -euo pipefail

# notice TITLE DIR
notice() {
  local files
  files="$(find -H "$2" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort)"
  if [[ -z "$files" ]]; then
    echo "notices.sh: $1 has no licence file in $2" >&2
    exit 1
  fi
  printf '\n======== %s ========\n' "$1"
  while IFS= read -r file; do
    echo
    cat "$file"
  done <<<"$files"
}

echo "skillpls includes the following software, each under its own licence."

# Homebrew keeps Go's licence one folder above GOROOT.
goroot="$(go env GOROOT)"
[[ -e "$goroot/LICENSE" ]] || goroot="$goroot/.."
notice "The Go standard library, $(go env GOVERSION)" "$goroot"

go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/skillpls |
  sort -u | while read -r module version dir; do
  notice "$module $version" "$dir"
done

for dir in "$@"; do
  notice "${dir##*node_modules/} $(node -p 'require(path.resolve(process.argv[1], "package.json")).version' "$dir")" "$dir"
done
