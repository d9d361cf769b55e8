#!/usr/bin/env python3
"""Compares the output of `tessera analyse` with another engine's opinion.

`scale` takes JSON lines and fits the ratio of the two engines' centipawns. `puzzles` takes exercises and counts
the solutions that the other engine would play.
"""

import argparse
import json
import math
import sys
from typing import TextIO

import chess
import chess.engine
import chess.pgn

CHANCES_SLOPE = 0.00368208


def chances(centipawns: float) -> float:
    return math.tanh(CHANCES_SLOPE * centipawns / 2)


def fit_scale(file: TextIO, engine: chess.engine.SimpleEngine, limit: chess.engine.Limit) -> None:
    pairs: list[tuple[int, float]] = []
    for record in map(json.loads, file):
        if "cp" in record["score"] and record["best"] is not None:
            theirs = engine.analyse(chess.Board(record["fen"]), limit)["score"].relative
            pairs.append((record["score"]["cp"], chances(theirs.score(mate_score=100_000))))
    if not pairs:
        sys.exit("the file holds no scores")

    def error(percent: int) -> float:
        return math.sqrt(
            sum((chances(ours * 100 / percent) - theirs) ** 2 for ours, theirs in pairs) / len(pairs)
        )

    best = min(range(30, 300), key=error)
    print(f"{len(pairs)} positions: our centipawns are {best / 100} times the other engine's")
    print(
        f"root mean square difference in winning chances: {error(100):.3f}, or {error(best):.3f} if rescaled"
    )


def check_puzzles(file: TextIO, engine: chess.engine.SimpleEngine, limit: chess.engine.Limit) -> None:
    agreements: list[list[bool]] = []
    while (game := chess.pgn.read_game(file)) is not None:
        board, agreed = game.board(), []
        for ply, move in enumerate(game.mainline_moves()):
            preferred = engine.play(board, limit).move if ply % 2 == 0 else None
            board.push(move)
            if preferred is not None:
                agreed.append(move == preferred or board.is_checkmate())
        if not all(agreed):
            print(f"differs: {game.headers['FEN']}")
        agreements.append(agreed)
    first, whole = sum(agreed[0] for agreed in agreements), sum(map(all, agreements))
    print(f"{len(agreements)} puzzles: the first move agrees in {first}, and every move in {whole}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["scale", "puzzles"])
    parser.add_argument("file")
    parser.add_argument("--engine", required=True)
    parser.add_argument("--nodes", type=int, default=200_000)
    arguments = parser.parse_args()
    check = fit_scale if arguments.check == "scale" else check_puzzles
    with (
        open(arguments.file, encoding="utf-8-sig") as file,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
    ):
        check(file, engine, chess.engine.Limit(nodes=arguments.nodes))


if __name__ == "__main__":
    main()
