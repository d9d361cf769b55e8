#!/usr/bin/env bash
# Plays each UCI_Elo step of 200 against the one below. It takes the variables of match.sh.
set -euo pipefail

if [ $# -ne 2 ]; then
  echo "usage: ladder.sh OPENINGS.epd ENGINE" >&2
  exit 2
fi

limited="$2 option.UCI_LimitStrength=true option.UCI_Elo"
for elo in $(seq 800 200 2800); do
  printf '%s against %s: ' "$elo" $((elo - 200))
  LIMIT=tc=600+1 HASH=1 PGN=${PGN:-/dev/null} "$(dirname "$0")/match.sh" "$1" "$limited=$elo" "$limited=$((elo - 200))" |
    grep -E '^(Elo|Games):' | tail -n 2 | paste -sd ' '
done
