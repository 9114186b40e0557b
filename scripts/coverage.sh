#!/usr/bin/env bash
# Usage: coverage.sh PACKAGE PERCENT
#
# Fails unless the package's own tests cover at least that share of its statements.
set -euo pipefail

profile="$(mktemp)"
trap 'rm -f "$profile"' EXIT

go test -coverprofile "$profile" "$1"
awk -v package="$1" -v floor="$2" '
  NR > 1 { statements += $2; if ($3 > 0) covered += $2 }
  END {
    if (statements == 0 || 100 * covered < floor * statements) {
      printf "%s: tests cover %d of %d statements, under %s%%\n", package, covered, statements, floor
      exit 1
    }
  }' "$profile"
