import { askRules } from "#binding";
import { TesseraError } from "./error.js";
import { instantiate } from "./module/instance.js";
import { loadProgram } from "./program.js";
import { encodeRequest, type Reply } from "./protocol.js";
import type { Color, Game, LegalMove, ParsedGame, PgnGame, Position, Step } from "./types/chess.js";
import type { DiceGame, DiceMove, DicePosition, DiceTurn } from "./types/dice.js";
import type { LoadOptions } from "./types/search.js";

let instance: Promise<unknown> | undefined;

function ask<Result>(call: string, parameters: object): Result {
  const reply: Reply = JSON.parse(askRules(encodeRequest(call, parameters)));
  if ("error" in reply) throw new TesseraError("input", reply.error);
  return (reply as { result: Result }).result;
}

/**
 * The rules and notations. These calls take microseconds, so they answer at once, on the caller's thread,
 * and never wait behind a search. Bad input throws a {@link TesseraError}.
 */
export class Rules {
  private constructor() {}

  static async load(options: LoadOptions = {}): Promise<Rules> {
    const { module } = await loadProgram(options);
    instance ??= instantiate(module, () => {});
    await instance;
    return new Rules();
  }

  /** The position after the game's moves. */
  position(game: Game = {}): Position {
    return ask("position", { game });
  }

  /** Each of the game's moves, in both notations and with the position after it. */
  steps(game: Game): Step[] {
    return ask("steps", { game });
  }

  /** Reads a move as a person types it: "Nf3", "nf3" or "g1f3". */
  parseMove(game: Game, text: string): LegalMove {
    return ask("parseMove", { game, text });
  }

  /** The FEN of a start of Chess960, from 0 to 959. */
  chess960(index: number): string {
    return ask("chess960", { index });
  }

  /** If not, the other side does not lose when its flag falls. */
  canMate(game: Game, side: Color): boolean {
    return ask("canMate", { game, side });
  }

  /** Reads one game. {@link Engine.readGames} splits a file. */
  parsePgn(text: string): ParsedGame {
    return ask("parsePgn", { text });
  }

  /** Variations may nest 40 deep. */
  writePgn(game: PgnGame): string {
    return ask("writePgn", { game });
  }

  /** A fair roll, such as "PNB". It depends only on `seed` and `turn`, so a take-back keeps the dice. */
  rollDice(seed: number, turn: number): string {
    return ask("rollDice", { seed, turn });
  }

  dicePosition(turn: DiceTurn = {}): DicePosition {
    return ask("dicePosition", { turn });
  }

  /** Reads one move of a turn as a person types it. */
  parseDiceMove(turn: DiceTurn, text: string): DiceMove {
    return ask("parseDiceMove", { turn, text });
  }

  writeDicePgn(game: DiceGame): string {
    return ask("writeDicePgn", { game });
  }
}
