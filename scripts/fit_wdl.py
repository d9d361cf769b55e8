#!/usr/bin/env python3
"""Fits the win/draw/loss model of src/engine/score.rs to fastchess games of tessera against itself."""

import argparse
import math
import re
from collections import Counter

import chess.pgn

MAX_CENTIPAWNS = 400
WHITES_RESULT = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}

# How often the mover had each score in centipawns, with each result.
Tally = Counter[tuple[int, int]]


def read_games(path: str, tally: Tally) -> None:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            result = WHITES_RESULT.get(game.headers["Result"])
            white_moves = game.turn()
            for node in game.mainline():
                found = re.match(r"([+-]?\d+\.\d+)/", " ".join(node.comments))
                if found and result is not None and abs(100 * float(found[1])) <= MAX_CENTIPAWNS:
                    tally[round(100 * float(found[1])), result if white_moves else -result] += 1
                white_moves = not white_moves


def surprise(tally: Tally, even_chance: int, spread: int) -> float:
    total = 0.0
    for (score, result), count in tally.items():
        win, loss = (1 / (1 + math.exp((even_chance - side * score) / spread)) for side in (1, -1))
        total -= count * math.log(max({1: win, 0: 1 - win - loss, -1: loss}[result], 1e-9))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", nargs="+")
    tally: Tally = Counter()
    for path in parser.parse_args().pgn:
        read_games(path, tally)
    if not tally:
        parser.error("the games hold no scores")
    grid = [(even_chance, spread) for even_chance in range(30, 250, 2) for spread in range(10, 130, 2)]
    even_chance, spread = min(grid, key=lambda pair: surprise(tally, *pair))
    print(f"{tally.total()} positions: an even chance at {even_chance} cp, with a spread of {spread} cp")
    print("Multiply both by PAWN / 100 to get the new EVEN_CHANCE and SPREAD.")


if __name__ == "__main__":
    main()
