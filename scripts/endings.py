#!/usr/bin/env python3
"""Plays random won endings against a defender, and counts those that end in mate."""

import argparse
import random

import chess
import chess.engine
import chess.syzygy


def random_win(ending: str, tables: chess.syzygy.Tablebase, generator: random.Random) -> chess.Board:
    """A position with this material, such as KQvKR, that White wins with the move and no capture at once."""
    white, black = ending.split("v")
    pieces = [chess.Piece.from_symbol(letter) for letter in white + black.lower()]
    while True:
        board = chess.Board.empty()
        board.set_piece_map(dict(zip(generator.sample(chess.SQUARES, len(pieces)), pieces)))
        if board.is_valid() and not any(board.generate_legal_captures()) and tables.probe_wdl(board) == 2:
            return board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("defender")
    parser.add_argument("syzygy", help="a folder of tables, to find won positions")
    parser.add_argument("--endings", nargs="+", default=["KQvK", "KRvK", "KBBvK", "KBNvK", "KQvKR"])
    parser.add_argument("--games", type=int, default=20, help="games of each ending")
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds for each move")
    parser.add_argument("--nodes", type=int, help="nodes for each move, in place of the time")
    parser.add_argument("--use-tables", action="store_true", help="let both engines probe the tables")
    parser.add_argument("--elo", type=int, help="limit the engine's strength")
    arguments = parser.parse_args()

    time = None if arguments.nodes else arguments.movetime / 1000
    limit = chess.engine.Limit(time=time, nodes=arguments.nodes)
    with (
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
        chess.engine.SimpleEngine.popen_uci(arguments.defender) as defender,
        chess.syzygy.open_tablebase(arguments.syzygy) as tables,
    ):
        for player in (engine, defender) if arguments.use_tables else ():
            player.configure({"SyzygyPath": arguments.syzygy})
        if arguments.elo:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": arguments.elo})
        for ending in arguments.endings:
            generator, wins = random.Random(1), 0
            for game in range(arguments.games):
                board = random_win(ending, tables, generator)
                while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
                    move = (engine if board.turn else defender).play(board, limit, game=(ending, game)).move
                    assert move is not None
                    board.push(move)
                wins += board.result() == "1-0"
            print(f"{ending}: won {wins} of {arguments.games}", flush=True)


if __name__ == "__main__":
    main()
