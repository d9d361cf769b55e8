/** Dice Chess. A turn is up to three moves, one for each die. */

import type { Color, PieceKind, Result, Square } from "./chess.js";

/** A turn that may be under way. `{}` is the usual start, before the roll. */
export interface DiceTurn {
  /** The position at the start of the turn. */
  dfen?: string;
  /** The roll, such as "PNB", unless `dfen` holds it. */
  dice?: string;
  /** The moves made so far in this turn, in UCI notation. */
  moves?: readonly string[];
}

export interface DiceMove {
  uci: string;
  from: Square;
  to: Square;
  promotion: PieceKind | null;
  isCapture: boolean;
  /** The first field of a FEN, after the move. */
  board: string;
}

export interface DicePosition {
  /** The first field of a FEN, after the moves made so far. */
  board: string;
  turn: Color;
  /** Empty before the roll. */
  dice: PieceKind[];
  unspent: PieceKind[];
  /** The moves with which a legal turn goes on. */
  legalMoves: DiceMove[];
  /** Once the turn is complete, the DFEN from which the other side rolls. A forced pass is complete at once. */
  next: string | null;
  ending: { kind: "kingTaken" | "hundredMoves" | "turnLimit"; result: Result } | null;
}

export interface DiceLine {
  /** The rest of the turn. A forced pass has no moves. */
  moves: DiceMove[];
  /** White's winning chances, from -1 to 1. */
  chances: number;
}

export interface DiceAnalysis {
  /** The best first. */
  lines: DiceLine[];
  depth: number;
  nodes: number;
}

/** A whole game. */
export interface DiceGame {
  dfen?: string;
  turns: readonly { dice: string; moves: readonly string[] }[];
  tags?: Readonly<Record<string, string>>;
  result?: Result | "*";
}
