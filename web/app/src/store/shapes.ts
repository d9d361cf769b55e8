// The shape of a review. One that comes from a file is checked, so that a damaged one cannot spoil the store.

import type { Answer, Detail, Summary } from "tessera-chess";
import * as v from "valibot";

const text = v.nullable(v.string());
const amount = v.nullable(v.number());
const square = v.nullable(v.pipe(v.string(), v.regex(/^[a-h][1-8]$/)));
const mark = v.picklist(["inaccuracy", "mistake", "blunder"]);
const pace = v.nullable(v.picklist(["haste", "timeTrouble"]));
const score = v.union([v.object({ cp: v.number() }), v.object({ mate: v.number() })]);
const move = v.object({ number: v.string(), san: v.string(), uci: v.string(), from: square, to: square });
const assessment = v.object({ score, chances: v.number(), best: v.nullable(move) });

export const colour = v.picklist(["white", "black"]);
export const step = v.object({ ...move.entries, fen: v.string(), check: square });

const fault = v.object({
  ply: v.number(),
  mark,
  loss: v.number(),
  phase: v.picklist(["opening", "middlegame", "endgame"]),
  fen: v.string(),
  position: v.string(),
  played: move,
  best: move,
  before: score,
  after: score,
  reason: text,
  topic: v.string(),
  themes: v.array(v.string()),
  missedThemes: v.array(v.string()),
  priority: v.number(),
  engineOnly: v.boolean(),
  seconds: amount,
  pace,
  hasExercise: v.boolean(),
});

const side = v.object({
  name: text,
  person: text,
  rating: amount,
  chosen: v.boolean(),
  outcome: v.nullable(v.picklist(["win", "draw", "loss"])),
  accuracy: amount,
  phases: v.object({ opening: amount, middlegame: amount, endgame: amount }),
  timed: v.object({ moves: v.number(), haste: v.number(), timeTrouble: v.number() }),
  faults: v.array(fault),
  praise: v.array(v.object({ ply: v.number(), fen: v.string(), played: move, share: v.number() })),
});

export const summary: v.GenericSchema<Summary> = v.object({
  id: v.string(),
  place: v.string(),
  event: text,
  site: text,
  date: text,
  month: text,
  timeControl: text,
  result: v.string(),
  variant: v.picklist(["standard", "chess960"]),
  limit: v.string(),
  opening: v.nullable(v.object({ eco: v.string(), name: v.string(), family: v.string() })),
  plies: v.number(),
  firstMoves: v.array(v.string()),
  sides: v.tuple([side, side]),
  test: v.nullable(v.object({ name: text, toMove: colour, demands: text, solved: v.nullable(v.boolean()) })),
});

const answer: v.GenericSchema<Answer> = v.object({
  step,
  reply: v.nullable(step),
  next: v.array(v.lazy(() => answer)),
});

export const detail: v.GenericSchema<Detail> = v.object({
  fen: v.string(),
  check: square,
  start: assessment,
  comment: text,
  moves: v.array(
    v.object({
      ...step.entries,
      ...assessment.entries,
      mark: v.nullable(mark),
      comment: text,
      clock: amount,
      seconds: amount,
      pace,
      better: v.array(step),
      refutation: v.array(step),
    }),
  ),
  continuation: v.array(step),
  exercises: v.array(
    v.object({ ply: v.number(), fen: v.string(), toMove: colour, score, answers: v.array(answer) }),
  ),
  pgn: v.string(),
  annotated: v.string(),
});
