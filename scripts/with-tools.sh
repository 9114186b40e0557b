#!/usr/bin/env bash
# Usage: with-tools.sh 'PACKAGE=VERSION ...' COMMAND [ARG...]
#
# Runs COMMAND with those conda-forge packages first on PATH, installing each under .tools/ once.
# Without micromamba, COMMAND gets whatever is on PATH already.
set -euo pipefail

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
read -ra packages <<<"$1"
shift

if command -v micromamba >/dev/null; then
  for package in "${packages[@]}"; do
    prefix="$tools/${package/=/-}"
    if [[ ! -e "$prefix/.installed" ]]; then
      echo "Installing $package in $prefix" >&2
      rm -rf "$prefix"
      micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package" >&2
      touch "$prefix/.installed"
    fi
    PATH="$prefix/bin:$PATH"
  done
fi
exec "$@"
