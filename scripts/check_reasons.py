#!/usr/bin/env python3
"""Measures the explanations of `tessera analyse`.

`games` turns a CSV file of Lichess's puzzles into PGN, with each puzzle's mistake as a game of one move.
`themes` compares the JSON lines of their review with the puzzles' themes.
`coverage` counts the mistakes and blunders that have a reason, in the JSON lines of any review.
"""

import argparse
import csv
import json
import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import chess

POOLED = ["fork", "pin", "skewer", "discoveredAttack", "hangingPiece", "backRankMate"]


def held_out(path: Path) -> list[dict[str, str]]:
    """The third of the puzzles that the rules are not developed on."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if zlib.crc32(row["FEN"].encode()) % 3 == 0]


def records() -> list[dict[str, Any]]:
    return [json.loads(line) for line in sys.stdin if line.strip()]


def write_games(path: Path) -> None:
    for puzzle in held_out(path):
        mistake = chess.Move.from_uci(puzzle["Moves"].split()[0])
        moves = chess.Board(puzzle["FEN"]).variation_san([mistake])
        print(f'[SetUp "1"]\n[FEN "{puzzle["FEN"]}"]\n\n{moves} *\n')


def check_themes(path: Path) -> None:
    puzzles = held_out(path)
    found = {record["game"]: record["themes"] for record in records() if record["ply"] == 0}
    if len(found) != len(puzzles):
        sys.exit(f"the review has {len(found)} games, but there are {len(puzzles)} puzzles")
    ours: Counter[str] = Counter()
    theirs: Counter[str] = Counter()
    both: Counter[str] = Counter()
    for game, puzzle in enumerate(puzzles, 1):
        named, tagged = set(found[game]), set(puzzle["Themes"].split())
        ours.update(named)
        theirs.update(tagged)
        both.update(named & tagged)
    print(f"{len(puzzles)} puzzles")
    for name, themes in [*((theme, [theme]) for theme in POOLED), ("pooled", POOLED)]:
        agreed, named_count, tagged_count = (
            sum(count[theme] for theme in themes) for count in (both, ours, theirs)
        )
        precision, recall = agreed / max(named_count, 1), agreed / max(tagged_count, 1)
        print(f"{name:17} {tagged_count:4} tags, precision {precision:.1%}, recall {recall:.1%}")


def check_coverage() -> None:
    faults = [record for record in records() if record.get("verdict") in ("mistake", "blunder")]
    if not faults:
        sys.exit("the review has no mistakes")
    explained = sum(record["reason"] is not None for record in faults)
    print(f"{explained} of {len(faults)} mistakes and blunders have a reason: {explained / len(faults):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    checks = parser.add_subparsers(dest="check", required=True)
    for name in ("games", "themes"):
        checks.add_parser(name).add_argument("puzzles", type=Path)
    checks.add_parser("coverage")
    arguments = parser.parse_args()
    if arguments.check == "games":
        write_games(arguments.puzzles)
    elif arguments.check == "themes":
        check_themes(arguments.puzzles)
    else:
        check_coverage()


if __name__ == "__main__":
    main()
