"""Plays a game of Dice Chess over UCI: tessera as White against random turns.

Usage: python3 examples/dice_client.py target/release/tessera [SEED]
"""

import random
import subprocess
import sys

dice = random.Random(sys.argv[2] if len(sys.argv) > 2 else None)
engine = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(commands: str, last: str) -> list[str]:
    """Sends commands, and returns the answer up to the line that starts with `last`."""
    assert engine.stdin and engine.stdout
    print(commands, file=engine.stdin, flush=True)
    lines = []
    for line in engine.stdout:
        if line.startswith("info string error"):
            sys.exit(line)
        lines.append(line.strip())
        if line.startswith(last):
            return lines
    sys.exit("the engine has exited")


ask("uci", "uciok")
ask("setoption name UCI_Variant value dicechess\nisready", "readyok")
words: list[str] = []
result = None
while result is None:
    is_white = len(words) % 4 == 0
    words.append("".join(dice.choices("PNBRQK", k=3)))
    position = "position startpos moves " + " ".join(words)
    if is_white:
        words.append(ask(f"{position}\ngo movetime 20", "bestmove")[-1].split()[1])
    else:
        words.append(dice.choice(ask(f"{position}\nturns", "Turns:")[:-1]))
    print("White" if is_white else "Black", *words[-2:])
    board, _, _, _, clock, move_number = ask(f"{position} {words[-1]}\nd", "Fen:")[-1].split()[1:]
    if "k" not in board or "K" not in board:
        result = "1-0" if is_white else "0-1"
    elif int(clock) >= 100 or int(move_number) > 2500:
        result = "1/2-1/2"
print(result)
engine.communicate("quit\n")
