#!/usr/bin/env bash
# Plays each UCI_Elo step of 200 against the one below. It takes the variables of match.sh.
set -euo pipefail

if [ $# -eq 1 ]; then
  # The levels vary their own openings.
  openings=$(mktemp)
  trap 'rm -f "$openings"' EXIT
  echo 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1' >"$openings"
elif [ $# -eq 2 ]; then
  openings=$1
  shift
else
  echo "usage: ladder.sh [OPENINGS.epd] ENGINE" >&2
  exit 2
fi

limited="$1 option.UCI_LimitStrength=true option.UCI_Elo"
for elo in $(seq 800 200 2800); do
  printf '%s against %s: ' "$elo" $((elo - 200))
  # The top levels think up to ten times as long, and lie far enough apart for fewer games.
  GAMES=${GAMES:-$((elo < 2400 ? 120 : 40))} LIMIT=tc=600+1 HASH=1 PGN=${PGN:-/dev/null} \
    "$(dirname "$0")/match.sh" "$openings" "$limited=$elo" "$limited=$((elo - 200))" |
    grep -E '^(Elo|Games):' | tail -n 2 | paste -sd ' '
done
