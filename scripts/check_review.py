#!/usr/bin/env python3
"""Compares the output of `tessera analyse` with another engine's opinion, or with Lichess's own reviews.

`scale` takes JSON lines and fits the ratio of the two engines' centipawns. `puzzles` takes exercises and counts
the accepted moves that the other engine finds good. `lichess` takes games with Lichess's scores and marks, as
JSON lines, runs tessera on them, and compares the blunders and the accuracy.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
from typing import Any, TextIO

import chess
import chess.engine
import chess.pgn

CHANCES_SLOPE = 0.00368208
INACCURACY = 0.1
SERIOUS = ("mistake", "blunder")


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
    def worth(board: chess.Board, moves: list[chess.Move]) -> float:
        score = engine.analyse(board, limit, root_moves=moves)["score"].relative
        return chances(score.score(mate_score=100_000))

    losses: list[float] = []
    exercises = has_best = overlooks = 0
    while (game := chess.pgn.read_game(file)) is not None:
        nodes: list[chess.pgn.GameNode] = [game]
        while nodes:
            node = nodes.pop()
            board, accepted = node.board(), [child.move for child in node.variations]
            nodes += [reply for child in node.variations for reply in child.variations]
            rest = [move for move in board.legal_moves if move not in accepted]
            worths, other = [worth(board, [move]) for move in accepted], worth(board, rest) if rest else -1
            found = [max(other, *worths) - each for each in worths]
            losses += found
            if max(found) >= INACCURACY:
                print(
                    f"differs: {board.fen()}", *(f"{move} {loss:.2f}" for move, loss in zip(accepted, found))
                )
            if node is game:
                exercises += 1
                has_best += min(found) == 0
                overlooks += max(worths) - other < INACCURACY / 2 and "and mate in" not in str(game)
    good = sum(loss < INACCURACY for loss in losses)
    print(f"{good} of {len(losses)} accepted moves lose less than an inaccuracy")
    print(f"of {exercises} exercises, {has_best} accept the other engine's best first move")
    print(f"{overlooks} refuse a first move that it puts within half an inaccuracy of those accepted")


def accuracies(scores: list[int | str]) -> list[float]:
    """White's and Black's, by Lichess's method, from White's score after each move."""
    leads = [score if isinstance(score, int) else -1000 if "-" in score else 1000 for score in scores]
    wins = [50 + 50 * chances(max(-1000, min(1000, lead))) for lead in [15, *leads]]
    size = max(2, min(8, len(leads) // 10))
    found = []
    for side, sign in enumerate([1, -1]):
        plies = range(side, len(leads), 2)
        falls = [max(0, sign * (wins[ply] - wins[ply + 1])) for ply in plies]
        moves = [max(0, min(100, 103.1668 * math.exp(-0.04354 * fall) - 3.1669 + 1)) for fall in falls]
        swings = [statistics.pstdev(wins[max(0, ply + 2 - size) :][:size]) for ply in plies]
        weights = [max(0.5, min(12, swing)) for swing in swings]
        weighted = sum(move * weight for move, weight in zip(moves, weights)) / sum(weights)
        found.append((weighted + statistics.harmonic_mean([max(1, move) for move in moves])) / 2)
    return found


def as_pgn(game: dict[str, Any]) -> str:
    tags = {"WhiteElo": game["ratings"][0], "BlackElo": game["ratings"][1], "Result": game["result"]}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{game['moves']} *\n\n"


def check_lichess(file: TextIO, tessera: str, flags: list[str]) -> None:
    games = [json.loads(line) for line in file]

    def report(kind: str) -> str:
        command = [tessera, "analyse", "-", "--format", kind, *flags]
        return subprocess.check_output(command, input="".join(map(as_pgn, games)), encoding="utf-8")

    records = map(json.loads, report("jsonl").splitlines())
    marks = [(each["verdict"], games[each["game"] - 1]["marks"].get(str(each["ply"]))) for each in records]
    for name, other, side in [("Lichess's", "us", 1), ("our", "Lichess", 0)]:
        agreed = [pair[1 - side] in SERIOUS for pair in marks if pair[side] == "blunder"]
        print(f"{sum(agreed)} of {name} {len(agreed)} blunders are a mistake or a blunder to {other}")
    ours = map(float, re.findall(r"^(?:White|Black): accuracy ([\d.]+)%", report("text"), re.MULTILINE))
    theirs = [accuracy for game in games for accuracy in accuracies(game["scores"])]
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    size, bias = statistics.mean(map(abs, gaps)), statistics.mean(gaps)
    print(f"our accuracy differs by {size:.2f} points on average, and by {bias:+.2f} with signs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("check", choices=["scale", "puzzles", "lichess"])
    parser.add_argument("file")
    parser.add_argument("--engine", required=True, help="the other engine or, for `lichess`, tessera")
    parser.add_argument("--nodes", type=int, default=200_000)
    parser.add_argument("--cache", help="for `lichess`: tessera's cache, which halves the time")
    arguments = parser.parse_args()
    with open(arguments.file, encoding="utf-8-sig") as file:
        if arguments.check == "lichess":
            cache = ["--cache", arguments.cache] if arguments.cache else []
            check_lichess(file, arguments.engine, ["--nodes", str(arguments.nodes), *cache])
            return
        check = fit_scale if arguments.check == "scale" else check_puzzles
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            check(file, engine, chess.engine.Limit(nodes=arguments.nodes))


if __name__ == "__main__":
    main()
