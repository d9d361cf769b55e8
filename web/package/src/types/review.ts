/** A review of a game, and the overview of many. A `ply` indexes `detail.moves`. */

import type { Color, Move, Score, Step } from "./chess.js";

export type Pair<T> = [white: T, black: T];
export type Mark = "inaccuracy" | "mistake" | "blunder";
export type Phase = "opening" | "middlegame" | "endgame";
export type Pace = "haste" | "timeTrouble";

export interface Review {
  version: 1;
  summary: Summary;
  detail: Detail;
}

/** The small part: all that an index, an overview and a list of drills need. */
export interface Summary {
  /** From the players, date, round, start and moves. Notes and the limit do not change it. */
  id: string;
  /** Such as "Game 3". */
  place: string;
  event: string | null;
  site: string | null;
  /** "2024.03.09", or as much of it as is known. */
  date: string | null;
  /** "2024-03". */
  month: string | null;
  timeControl: string | null;
  /** "1-0", "0-1", "1/2-1/2" or "*". */
  result: string;
  variant: "standard" | "chess960";
  /** Such as "200,000 nodes a position". */
  limit: string;
  opening: { eco: string; name: string; family: string } | null;
  plies: number;
  /** The first 12 plies, if the game has the usual start. */
  firstMoves: string[];
  sides: Pair<Side>;
  /** Only for a position of EPD or FEN. It has no moves, and `detail.continuation` is its solution. */
  test: Test | null;
}

export interface Test {
  name: string | null;
  toMove: Color;
  /** Such as "bm Qg7". */
  demands: string | null;
  solved: boolean | null;
}

export interface Side {
  name: string | null;
  /** The same for all spellings of a name. */
  person: string | null;
  rating: number | null;
  /** Whether the command line's `--player` named this side. */
  chosen: boolean;
  outcome: "win" | "draw" | "loss" | null;
  /** In per cent. */
  accuracy: number | null;
  /** The accuracy in each. */
  phases: Record<Phase, number | null>;
  /** How many moves have a known time, and how many of those have each pace. */
  timed: { moves: number; haste: number; timeTrouble: number };
  faults: Fault[];
  praise: Praise[];
}

/** A marked move. */
export interface Fault {
  ply: number;
  mark: Mark;
  /** The winning chances that it lost, from 0 to 2. */
  loss: number;
  phase: Phase;
  /** The position before the move. */
  fen: string;
  /** The same for this position in any game. */
  position: string;
  played: Move;
  best: Move;
  before: Score;
  after: Score;
  /** Reads on from the move: "allows Nc2+, forking the king and the rook on a1". */
  reason: string | null;
  /** The heading that totals count it under, such as "Forks" or "Other". */
  topic: string;
  /** Those of the refutation, in Lichess's spelling: "fork", "backRankMate". */
  themes: string[];
  /** Those of the better line. */
  missedThemes: string[];
  /** The loss, times the chance that a player 200 points stronger avoids it. */
  priority: number;
  /** Whether even that player would seldom do better. */
  engineOnly: boolean;
  seconds: number | null;
  pace: Pace | null;
  hasExercise: boolean;
}

/** A good move that few players of that rating find. */
export interface Praise {
  ply: number;
  /** The position before the move. */
  fen: string;
  played: Move;
  /** How many of them find it, from 0 to 1. */
  share: number;
}

/** The large part: what it takes to show the game. */
export interface Detail {
  /** This and the next three describe the first position. */
  fen: string;
  check: string | null;
  start: Assessment;
  comment: string | null;
  moves: Played[];
  /** The best line from the last position. */
  continuation: Step[];
  exercises: Exercise[];
  /** The game as it came. */
  pgn: string;
  /** The game as `tessera analyse --format pgn` writes it. */
  annotated: string;
}

export interface Assessment {
  score: Score;
  /** White's winning chances, from -1 to 1. */
  chances: number;
  best: Move | null;
}

/** A move of the game, with the assessment of the position after it. */
export interface Played extends Step, Assessment {
  mark: Mark | null;
  comment: string | null;
  /** The seconds left. */
  clock: number | null;
  /** The seconds spent. */
  seconds: number | null;
  pace: Pace | null;
  /** For a marked move: the best line from the position before it. */
  better: Step[];
  /** For a marked move: the best line from the position after it. */
  refutation: Step[];
}

export interface Exercise {
  ply: number;
  fen: string;
  toMove: Color;
  score: Score;
  /** Every accepted move, the best first. */
  answers: Answer[];
}

export interface Answer {
  step: Step;
  reply: Step | null;
  /** Empty once the exercise is solved. */
  next: Answer[];
}

/** A move of some game. */
export interface Ref {
  /** The game's `id`. */
  game: string;
  side: Color;
  ply: number;
}

export interface Tally {
  name: string;
  side: Color | null;
  games: string[];
  wins: number;
  draws: number;
  losses: number;
  /** The mean over the games. */
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

/** Mistakes and blunders, the highest priority first. */
export interface Group {
  name: string;
  moves: Ref[];
}

/** A move of the opening tree, which is its `name`. */
export interface Branch extends Tally {
  branches: Branch[];
}

/** One player's games. Test positions do not count. */
export interface Overview {
  names: string[];
  all: Tally;
  bySide: Tally[];
  byPhase: Tally[];
  /** By family and side, the most played first. */
  byOpening: Tally[];
  /** The oldest first. */
  byMonth: Tally[];
  byTopic: Group[];
  /** `played` counts all moves of that pace. Empty without clocks. */
  byPace: (Group & { played: number })[];
  /** A branch of one game is not followed further. */
  tree: Pair<Branch[]>;
  /** Positions where the player went wrong in several games. */
  repeated: { fen: string; best: Move; moves: Ref[] }[];
  /** The mistakes and blunders that are not `engineOnly`, by priority. */
  workOn: Ref[];
  engineOnly: Ref[];
  /** The rarest first. */
  praise: Ref[];
  weakestPhase: Tally | null;
  /** Among the named openings with three games or more. */
  weakestOpening: Tally | null;
}
