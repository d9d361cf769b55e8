#!/usr/bin/env bash
# Plays two engines against each other with fastchess: one thread each, both colours from each opening.
set -euo pipefail

if [ $# -lt 3 ]; then
  cat >&2 <<'USAGE'
usage: match.sh OPENINGS.epd 'ENGINE [SETTING...]' 'ENGINE [SETTING...]' [FASTCHESS ARGUMENT...]

A setting is fastchess's, such as option.Threads=2. These variables change the match:
  GAMES (200)  LIMIT (tc=4+0.04)  HASH (16)  CONCURRENCY (2)  SEED (1)  PGN (match.pgn)  FASTCHESS (fastchess)
USAGE
  exit 2
fi

openings=$1
read -ra first <<<"$2"
read -ra second <<<"$3"
shift 3

exec "${FASTCHESS:-fastchess}" \
  -engine name=first "cmd=${first[0]}" "${first[@]:1}" \
  -engine name=second "cmd=${second[0]}" "${second[@]:1}" \
  -each "${LIMIT:-tc=4+0.04}" "option.Hash=${HASH:-16}" \
  -openings "file=$openings" format=epd order=random -srand "${SEED:-1}" \
  -rounds $(((${GAMES:-200} + 1) / 2)) -repeat -concurrency "${CONCURRENCY:-2}" \
  -pgnout "file=${PGN:-match.pgn}" -config outname=/dev/null -autosaveinterval 0 "$@"
