/** A review of a game, and the overview of many. `ply` always indexes `detail.moves`. */

import type { Color, Move, Score, Step } from "./chess.js";

export type Pair<T> = [white: T, black: T];
export type Mark = "inaccuracy" | "mistake" | "blunder";
export type Phase = "opening" | "middlegame" | "endgame";
export type Pace = "haste" | "timeTrouble";
// `ply` always indexes detail.moves (from 0). The position before it is detail.moves[ply - 1].fen, or detail.fen.

export interface Review { version: 1; summary: Summary; detail: Detail }

export interface Summary {               // about 5 KB. All that an index, the overview and a list of drills need. Store it apart from Detail.
  id: string;                     // 16 hex digits of players, date, round, start and moves; notes and limit do not change it
  place: string;                  // "Game 3", "Line 7 of suite.epd": never a folder
  event: string | null; site: string | null; date: string | null /* "2024.03.09", "2024" */; month: string | null /* "2024-03" */;
  timeControl: string | null; result: string /* "1-0" "0-1" "1/2-1/2" "*" */; variant: "standard" | "chess960";
  limit: string;                  // "200,000 nodes a position"
  opening: { eco: string; name: string; family: string } | null;
  plies: number;
  firstMoves: string[];           // SAN of the first 12 plies, if the game has the usual start; else []
  sides: Pair<Side>;
  test: Test | null;              // not null: this is a test position (EPD/FEN), not a game. It has no moves; detail.continuation is its solution
}
export interface Test { name: string | null; toMove: Color; demands: string | null /* "bm Qg7" */; solved: boolean | null }
export interface Side {
  name: string | null;
  person: string | null;          // equal for all spellings of a name (case, accents, commas, word order): group players by this
  rating: number | null; chosen: boolean /* named by --player */; outcome: "win" | "draw" | "loss" | null;
  accuracy: number | null;        // per cent; null without moves
  phases: { opening: number | null; middlegame: number | null; endgame: number | null };   // accuracy in each
  timed: { moves: number; haste: number; timeTrouble: number };     // how many moves have a known time, and of each pace
  faults: Fault[]; praise: Praise[];
}
export interface Fault {
  ply: number; mark: Mark; loss: number /* winning chances, 0..2 */; phase: Phase;
  fen: string;                    // BEFORE the move: draw both arrows on this board
  position: string;               // equal for the same position in any game
  played: Move; best: Move;
  reason: string | null;          // reads on from the move: "allows Nc2+, forking the king and the rook on a1"
  topic: string;                  // the one heading that totals count it under, ready to show: "Forks"; "Other" if none
  themes: string[]; missedThemes: string[];        // Lichess's spelling: "fork", "backRankMate"
  priority: number;               // higher first: the loss, times the chance that a player 200 points stronger avoids it
  engineOnly: boolean;            // even that player would seldom do better: show apart, and do not drill first
  seconds: number | null; pace: Pace | null;
  hasExercise: boolean;
}
export interface Praise { ply: number; fen: string /* before */; played: Move; share: number /* 0..1: who at that rating finds it */ }

export interface Detail {                // about 30 KB; load it when the game is shown
  fen: string; check: string | null; start: Assessment; comment: string | null;       // the first position
  moves: Played[];
  continuation: Step[];           // the best line from the last position
  exercises: Exercise[];
  pgn: string;                    // the game as it came, in UTF-8 (a test position: a game without moves)
  annotated: string;              // as `--format pgn` writes it
}
export interface Assessment { score: Score; chances: number /* White's, -1..1 */; best: Move | null }
export interface Played extends Step, Assessment {      // the Assessment is of the position AFTER the move
  mark: Mark | null; comment: string | null;     // the annotator's prose. The Fault or Praise with this ply is in the summary
  clock: number | null /* seconds left */; seconds: number | null /* spent */; pace: Pace | null;
  better: Step[];                 // marked moves only: from the position BEFORE the move
  refutation: Step[];             // marked moves only: from the position AFTER it
}
export interface Exercise { ply: number; fen: string; toMove: Color; score: Score; answers: Answer[] }    // id: `${summary.id}:${ply}`
export interface Answer { step: Step; reply: Step | null; next: Answer[] }    // every accepted move, best first; solved when `next` is []

export interface Ref { game: string /* id */; side: Color; ply: number }
export interface Tally { name: string; side: Color | null; games: string[]; wins: number; draws: number; losses: number;
                  accuracy: number | null /* mean over games */; inaccuracies: number; mistakes: number; blunders: number }
export interface Group { name: string; moves: Ref[] }                 // mistakes and blunders only, highest priority first
export interface Branch extends Tally { branches: Branch[] }          // name is the SAN; most games first
export interface Overview {              // of the sides whose `person` is one of the player's. Test positions never count
  names: string[]; all: Tally; bySide: Tally[]; byPhase: Tally[]; byOpening: Tally[] /* family and side; most games first */;
  byMonth: Tally[];               // the trend, oldest first
  byTopic: Group[];               // most moves first, "Other" last
  byPace: (Group & { played: number })[];     // "In haste", "In time trouble", "With time"; `played` counts all moves of that pace. [] without clocks
  tree: Pair<Branch[]>;           // from firstMoves. A branch of one game is not followed further
  repeated: { fen: string; best: Move; moves: Ref[] }[];       // any marks, same `position`, in two or more games; most first
  workOn: Ref[];                  // mistakes and blunders that are not engineOnly, by priority
  engineOnly: Ref[]; praise: Ref[] /* rarest first */;
  weakestPhase: Tally | null; weakestOpening: Tally | null;    // lowest accuracy of two or more; an opening needs a name and 3 games
}
