/** What an engine is asked, and what it answers. Times are in milliseconds. */

import type { Score, Step } from "./chess.js";
import type { Mark } from "./review.js";

export interface LoadOptions {
  /** Where tessera.wasm is, if it does not lie beside the package's scripts. */
  wasm?: string | URL;
}

export interface EngineOptions extends LoadOptions {
  /** The size of the table in MiB. The default is 16. */
  hash?: number;
  /** With a seed, the levels repeat their games. */
  seed?: number;
}

export interface Stoppable {
  signal?: AbortSignal;
}

/** The first limit that is reached ends the search. */
export interface Limits {
  nodes?: number;
  depth?: number;
  moveTime?: number;
}

export interface SearchOptions extends Limits, Stoppable {
  /** How many of the best moves to follow. The default is 1. */
  lines?: number;
}

export interface Line {
  score: Score;
  /** White's winning chances, from -1 to 1. */
  chances: number;
  depth: number;
  moves: Step[];
}

export interface Analysis {
  /** The best first. There are none if no move is legal. */
  lines: Line[];
  nodes: number;
  time: number;
}

/** The mover's clock. */
export interface Clock {
  remaining: number;
  increment?: number;
}

export interface LevelOptions extends Stoppable {
  /** A rating from 600 to 2800. */
  level: number;
  clock?: Clock;
}

export interface LevelMove {
  move: Step;
  /** How long a person of that rating would take over the move. The engine does not wait. */
  thinkingTime: number;
}

export interface ReviewOptions extends Limits, Stoppable {
  /** Whether mistakes become exercises. The default is true. */
  exercises?: boolean;
  /** Stands in for a missing Elo tag. The default is 1500. */
  rating?: number;
  /** Counts the positions of the game. */
  onProgress?: (done: number, total: number) => void;
}

/** What a review would say of one move. */
export interface Judgement {
  /** Whether an exercise would accept it. */
  isGood: boolean;
  mark: Mark | null;
  /** The winning chances that it loses, from 0 to 2. */
  loss: number;
  /** Reads on from the move: "allows Nc2+, forking the king and the rook on a1". */
  reason: string | null;
  played: Step;
  scoreBefore: Score;
  scoreAfter: Score;
  /** For a marked move: the best line from the position before it. */
  better: Step[];
  /** The best line from the position after it. */
  refutation: Step[];
}
