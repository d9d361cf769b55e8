"""Short games for tuning, on a clock that counts nodes, so that other load does not disturb them.

A game ends once its result is likely, and is worth the result that its last scores predict. That leaves out
the time and the noise of the rest. It also leaves out the endings, so a match must confirm what it finds.
"""

import math
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import IO

Settings = dict[str, int]

# The engine's `NodeClock` counts so.
NODES_PER_MILLISECOND = 1000
INCREMENT_SHARE = 0.01
LEAST_PLIES = 6
MOST_PLIES = 70
# A game ends when this many scores in a row are drawish, or decided for one side. Scores are in centipawns.
AGREEING_PLIES = 3
DRAWISH = 35
DECIDED = 225
MATE = 2000
# The score that wins half of the games, and the scale of the logistic curve around it.
HALF_WON = 120
SPREAD = 45


@dataclass
class Engine:
    commands: IO[str]
    answers: IO[str]

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def search(self, position: str, go: str) -> tuple[str, int, int]:
        """Returns the best move, the mover's score and the nodes."""
        self.send(f"{position}\n{go}")
        score = nodes = 0
        for line in self.answers:
            if line.startswith("info string error"):
                sys.exit(line.removeprefix("info string ").strip())
            words = line.split()
            after = dict(pairwise(words))
            if "bestmove" in after:
                return after["bestmove"], score, nodes
            nodes = int(after.get("nodes", nodes))
            if "cp" in after:
                score = int(after["cp"])
            elif "mate" in after:
                score = MATE if int(after["mate"]) > 0 else -MATE
        sys.exit("error: the engine ended during a search")


@contextmanager
def start(program: str, settings: Settings) -> Iterator[Engine]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        engine = Engine(process.stdin, process.stdout)
        for name, value in {"NodeClock": "true", "Move Overhead": 0, **settings}.items():
            engine.send(f"setoption name {name} value {value}")
        yield engine


def expected_lead(score: float) -> float:
    """The chance of winning less that of losing."""
    return (math.tanh((score - HALF_WON) / (2 * SPREAD)) + math.tanh((score + HALF_WON) / (2 * SPREAD))) / 2


def is_settled(scores: list[int]) -> bool:
    least, most = min(scores[-AGREEING_PLIES:]), max(scores[-AGREEING_PLIES:])
    is_drawish = max(most, -least) < DRAWISH
    return len(scores) >= LEAST_PLIES and (is_drawish or least > DECIDED or most < -DECIDED)


def play_game(program: str, sides: list[Settings], fen: str, clock: int) -> float:
    """Returns the expected lead of the first side, which moves first."""
    increment = round(INCREMENT_SHARE * clock)
    clocks, position = [clock, clock], f"position fen {fen} moves"
    scores: list[int] = []
    with start(program, sides[0]) as first, start(program, sides[1]) as second:
        for ply in range(MOST_PLIES):
            mover = ply % 2
            time = clocks[mover]
            go = f"go wtime {time} btime {time} winc {increment} binc {increment}"
            move, score, nodes = (first, second)[mover].search(position, go)
            scores.append(-score if mover else score)
            if move == "0000" or is_settled(scores):
                break
            position += f" {move}"
            clocks[mover] = max(time - nodes // NODES_PER_MILLISECOND, 0) + increment
    # Each side has one say, so that neither gains by overrating its positions.
    return expected_lead(sum(scores[-2:]) / 2)


def play(program: str, sides: list[Settings], openings: Path, games: int, nodes: int, seed: int) -> float:
    """Returns the first side's expected wins less its losses, when each side has `nodes` for a game."""
    lines = [line.split() for line in openings.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    chosen = random.Random(seed).choices(lines, k=(games + 1) // 2)
    clock = nodes // NODES_PER_MILLISECOND

    def play_pair(fields: list[str]) -> float:
        fen = " ".join(fields[:4] + [counter for counter in fields[4:6] if counter.isdigit()])
        return play_game(program, sides, fen, clock) - play_game(program, sides[::-1], fen, clock)

    with ThreadPoolExecutor(int(os.environ.get("CONCURRENCY", "2"))) as pool:
        return sum(pool.map(play_pair, chosen))
