#!/usr/bin/env bash
# Usage: package.sh archive|vsix VERSION OS/ARCH...
#
# Writes a release archive or a VS Code extension to dist/ for each of Go's platforms given.
set -euo pipefail
cd "$(dirname "$0")/.."

kind="$1"
version="$2"
shift 2
dist="$PWD/dist"
stage="$(mktemp -d)"
trap 'rm -rf "$stage"' EXIT

# build DIR
build() {
  rm -rf "$1"
  CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X skillpls/internal/version.release=$version" -o "$1/" ./cmd/skillpls
}

archive() {
  local name="skillpls-$version-$GOOS-$GOARCH"
  build "$stage/$name"
  cp -R README.md docs examples "$stage/$name"
  mkdir "$stage/$name/editors"
  cp -R editors/nvim "$stage/$name/editors"
  rm -r "$stage/$name/editors/nvim/test"
  scripts/notices.sh >"$stage/$name/THIRD-PARTY-NOTICES.txt"
  if [[ "$GOOS" == windows ]]; then
    (cd "$stage" && zip -qr - "$name") >"$dist/$name.zip"
  else
    tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
  fi
}

vsix() {
  local extension=editors/vscode target="${GOOS/windows/win32}-${GOARCH/amd64/x64}"
  build "$extension/bin"
  (cd "$extension" && npm run --silent build)
  sed "s|^|$extension/|" "$extension/out/packages.txt" | xargs scripts/notices.sh >"$extension/THIRD-PARTY-NOTICES.txt"
  (cd "$extension" && npx vsce package "$version" --no-update-package-json --no-git-tag-version --no-dependencies \
    --allow-missing-repository --skip-license --target "$target" --out "$dist/skillpls-$version-$target.vsix")
}

mkdir -p "$dist"
for platform in "$@"; do
  export GOOS="${platform%/*}" GOARCH="${platform#*/}"
  case "$kind" in
    archive) archive ;;
    vsix) vsix ;;
    *) echo "package.sh: cannot make '$kind': use archive or vsix" >&2 && exit 2 ;;
  esac
done
