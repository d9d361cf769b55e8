import type { Color, Game, LegalMove, ParsedGame, PgnGame, Position, Reading, Step } from "./types/chess.js";
import type { DiceAnalysis, DiceGame, DiceMove, DicePosition, DiceTurn } from "./types/dice.js";
import type { Overview, Review, Summary } from "./types/review.js";
import type { Analysis, EngineOptions, Judgement, LevelMove, LevelOptions, Limits, LoadOptions, ReviewOptions, SearchOptions, Stoppable } from "./types/search.js";

export type * from "./types/chess.js";
export type * from "./types/dice.js";
export type * from "./types/review.js";
export type * from "./types/search.js";

/** "input": the request was refused. "closed": `close` was called. "failed": the engine did not load, or its worker died. */
export class TesseraError extends Error {
  readonly kind: "input" | "closed" | "failed";
}

/** Calls that take microseconds, on the caller's thread. Bad input throws a TesseraError. */
export class Rules {
  static load(options?: LoadOptions): Promise<Rules>;
  position(game?: Game): Position;
  /** Each of the game's moves, in both notations and with the position after it. */
  steps(game: Game): Step[];
  /** Reads a move as a person types it: "Nf3", "nf3" or "g1f3". */
  parseMove(game: Game, text: string): LegalMove;
  /** The FEN of a Chess960 start, from 0 to 959. */
  chess960(index: number): string;
  /** If not, the other side does not lose when its flag falls. */
  canMate(game: Game, side: Color): boolean;
  parsePgn(text: string): ParsedGame;
  writePgn(game: PgnGame): string;
  /** A fair roll, such as "PNB". It depends only on `seed` and `turn`, so a take-back keeps the dice. */
  rollDice(seed: number, turn: number): string;
  dicePosition(turn?: DiceTurn): DicePosition;
  parseDiceMove(turn: DiceTurn, text: string): DiceMove;
  writeDicePgn(game: DiceGame): string;
}

/** An engine in a worker of its own. It answers in the order of the calls. */
export class Engine {
  static open(options?: EngineOptions): Promise<Engine>;
  position(game?: Game): Promise<Position>;
  /** Splits a file of PGN or EPD, in any encoding. */
  readGames(file: string | Uint8Array | ArrayBuffer): Promise<Reading>;
  /** Without a limit it goes on until the signal aborts or the loop is left; both end the stream without an error. */
  analyse(game: Game, options?: SearchOptions): AsyncGenerator<Analysis, void>;
  /** The last of `analyse`. An abort gives the best so far. */
  search(game: Game, options: SearchOptions): Promise<Analysis>;
  /** From here on, an abort rejects with the signal's reason. */
  play(game: Game, options: LevelOptions): Promise<LevelMove>;
  /** Whether the engine takes a draw that the side to move offers. */
  acceptsDraw(game: Game): Promise<boolean>;
  /** `text` is one game or test position. */
  review(text: string, options?: ReviewOptions): Promise<Review>;
  judge(game: Game, move: string, options?: Limits & Stoppable): Promise<Judgement>;
  overview(names: readonly string[], summaries: readonly Summary[]): Promise<Overview>;
  playDice(turn: DiceTurn, options: LevelOptions): Promise<{ moves: DiceMove[]; thinkingTime: number }>;
  /** Searches the rest of the turn, as for a hint. An abort gives the best so far. */
  searchDice(turn: DiceTurn, options: SearchOptions): Promise<DiceAnalysis>;
  acceptsDiceDraw(turn: DiceTurn): Promise<boolean>;
  /** Forgets earlier searches. */
  clear(): Promise<void>;
  /** Ends the worker at once, and rejects the calls that wait. */
  close(): Promise<void>;
}
