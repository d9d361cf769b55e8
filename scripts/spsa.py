#!/usr/bin/env python3
"""Tunes search parameters by SPSA, playing a `--features tune` build against itself."""

import argparse
import json
import math
import os
import random
import re
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

import short_games

# The usual exponents for the decay of the step and of the perturbation.
STEP_DECAY = 0.602
PERTURBATION_DECAY = 0.101
NO_PROGRESS = '{"step": 0, "values": {}}'
# The Elo of one more point in every game, near an even score.
ELO_PER_SCORE = 1600 / math.log(10)


@dataclass
class Evidence:
    """How the side with the higher value has fared against the side with the lower."""

    games: int = 0
    lead: float = 0
    squared_leads: float = 0

    def add(self, games: int, lead: float) -> None:
        self.games += games
        self.lead += lead
        self.squared_leads += lead**2

    def __str__(self) -> str:
        elo_per_lead = ELO_PER_SCORE / (2 * max(self.games, 1))
        error = 1.96 * math.sqrt(self.squared_leads) * elo_per_lead
        return f"{self.lead * elo_per_lead:+.1f} +/- {error:.1f} Elo in {self.games} games"


@dataclass
class Parameter:
    name: str
    value: float
    least: float
    most: float
    final_perturbation: float
    evidence: Evidence = field(default_factory=Evidence, init=False)

    def clamped(self, value: float) -> float:
        return min(max(value, self.least), self.most)


def read_parameters(engine: str, pattern: str) -> list[Parameter]:
    listing = subprocess.run([engine, "spsa"], capture_output=True, text=True, check=False)
    if listing.returncode != 0:
        sys.exit(f"error: {engine} was not built with --features tune")
    rows = [line.split(", ") for line in listing.stdout.splitlines()]
    chosen = [Parameter(row[0], *map(float, row[2:6])) for row in rows if re.search(pattern, row[0])]
    if not chosen:
        sys.exit(f"error: no parameter matches {pattern}")
    return chosen


def play(arguments: argparse.Namespace, sides: list[dict[str, int]], seed: int) -> float:
    """Returns the first side's wins less its losses."""
    if nodes := arguments.short_games:
        openings = Path(arguments.openings)
        return short_games.play(arguments.engine, sides, openings, arguments.games, nodes, seed)
    options = [[f"option.{name}={value}" for name, value in side.items()] for side in sides]
    engines = [" ".join([arguments.engine, *side]) for side in options]
    settings = {"GAMES": str(arguments.games), "LIMIT": arguments.limit, "SEED": str(seed), "PGN": os.devnull}
    command = [str(Path(__file__).with_name("match.sh")), arguments.openings, *engines, *arguments.fastchess]
    match = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)
    totals = re.findall(r"Wins: (\d+), Losses: (\d+)", match.stdout)
    if not totals:
        sys.exit(f"error: the match failed:\n{match.stdout}{match.stderr}")
    return int(totals[-1][0]) - int(totals[-1][1])


def take_step(arguments: argparse.Namespace, parameters: list[Parameter], number: int) -> None:
    generator = random.Random(number)
    settling = arguments.steps / 10
    rate = arguments.rate * ((arguments.steps + settling) / (number + settling)) ** STEP_DECAY
    stretch = (arguments.steps / number) ** PERTURBATION_DECAY
    shifts = [generator.choice([-1, 1]) * stretch * parameter.final_perturbation for parameter in parameters]
    sides = [
        {each.name: round(each.clamped(each.value + sign * shift)) for each, shift in zip(parameters, shifts)}
        for sign in (1, -1)
    ]
    lead = play(arguments, sides, number)
    for parameter, shift in zip(parameters, shifts):
        parameter.value = parameter.clamped(parameter.value + rate * lead * shift / stretch**2)
        parameter.evidence.add(arguments.games, lead if shift > 0 else -lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("openings", help="an EPD file")
    parser.add_argument("state", type=Path, help="a JSON file that holds the progress, and resumes it")
    parser.add_argument("fastchess", nargs="*", help="more arguments for fastchess, after --")
    parser.add_argument("--only", default="", metavar="REGEX", help="the parameters to tune (default: all)")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--games", type=int, default=8, help="games in each step")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--limit", default="tc=1+0.01", help="a fastchess limit")
    limit.add_argument(
        "--short-games",
        type=int,
        metavar="NODES",
        help="play games that end early, without fastchess, on a clock of so many nodes for each side",
    )
    parser.add_argument("--rate", type=float, default=0.01, help="the final learning rate, OpenBench's r_end")
    arguments = parser.parse_intermixed_args()

    parameters = read_parameters(arguments.engine, arguments.only)
    state = json.loads(arguments.state.read_text() if arguments.state.exists() else NO_PROGRESS)
    evidence = state.setdefault("evidence", {})
    for parameter in parameters:
        parameter.value = state["values"].get(parameter.name, parameter.value)
        parameter.evidence = Evidence(**evidence.get(parameter.name, {}))
    for number in range(state["step"] + 1, arguments.steps + 1):
        take_step(arguments, parameters, number)
        state["step"] = number
        state["values"] |= {parameter.name: parameter.value for parameter in parameters}
        evidence |= {parameter.name: asdict(parameter.evidence) for parameter in parameters}
        draft = arguments.state.with_name(arguments.state.name + ".draft")
        draft.write_text(json.dumps(state, indent=1))
        draft.replace(arguments.state)
        print(f"step {number} of {arguments.steps}", file=sys.stderr)
    for parameter in parameters:
        print(f"{parameter.name} = {round(parameter.value)}")
        print(f"  higher against lower: {parameter.evidence}", file=sys.stderr)


if __name__ == "__main__":
    main()
