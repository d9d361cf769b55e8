#!/usr/bin/env python3
"""Derives src/review/openings/names.tsv from the tables of lichess-org/chess-openings."""

import argparse
import csv
import sys

import chess

CREDIT = "# Positions of the openings named in lichess-org/chess-openings (CC0). Made by opening_names.py."


def position_after(movetext: str) -> str:
    board = chess.Board()
    for word in movetext.split():
        if not word.endswith("."):
            board.push_san(word)
    return board.epd(en_passant="legal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tsv", nargs="+", help="a table with the columns eco, name and pgn")
    names: dict[str, str] = {}
    for path in parser.parse_args().tsv:
        with open(path, encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                names.setdefault(position_after(row["pgn"]), f"{row['eco']}\t{row['name']}")
    lines = [CREDIT, *(f"{position}\t{names[position]}" for position in sorted(names))]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    main()
