// What is stored, shelf by shelf. Whatever a release stored, every later one must read.

import * as v from "valibot";
import { colour, detail, step, summary } from "./shapes";

/** Of the database and of exported files alike. */
export const STORE_VERSION = 1;
/** Of the reviews in a page that `tessera analyse` wrote. */
export const REVIEW_VERSION = "1";

/** Milliseconds since 1970. Of two copies of a record, an import keeps the later. */
const updated = v.number();
const result = v.picklist(["1-0", "0-1", "1/2-1/2"]);

export const SHELVES = {
  /** Reviewed games, by their id. The large part lies apart, and is read when the game is shown. */
  games: v.object({ summary, added: v.number(), isSample: v.boolean() }),
  details: detail,
  /** Games that are not reviewed yet, by their id. */
  waiting: v.object({
    text: v.string(),
    title: v.string(),
    plies: v.number(),
    nodes: v.number(),
    added: v.number(),
    isSample: v.boolean(),
    /** The user's side, where that is known. */
    own: v.nullable(colour),
    failure: v.nullable(v.string()),
  }),
  /** The schedule of each drilled position, in the terms of FSRS. */
  cards: v.object({
    due: v.number(),
    stability: v.number(),
    difficulty: v.number(),
    scheduledDays: v.number(),
    learningSteps: v.number(),
    reps: v.number(),
    lapses: v.number(),
    state: v.picklist([0, 1, 2, 3]),
    updated,
  }),
  /** Boards of the Analyse screen. Of the nodes that share a parent, the first is the main line; the start is 0. */
  boards: v.object({
    title: v.string(),
    fen: v.string(),
    chess960: v.boolean(),
    tags: v.record(v.string(), v.string()),
    comment: v.optional(v.string()),
    result: v.union([result, v.literal("*")]),
    nodes: v.array(
      v.object({
        id: v.number(),
        parent: v.number(),
        step,
        comment: v.optional(v.string()),
        glyphs: v.optional(v.array(v.number())),
      }),
    ),
    updated,
  }),
  /** Games against the engine. */
  matches: v.object({
    variant: v.picklist(["chess", "chess960", "dice"]),
    fen: v.nullable(v.string()),
    side: colour,
    level: v.number(),
    seed: v.number(),
    started: v.number(),
    /** These and the other times are in milliseconds. */
    clock: v.nullable(v.object({ base: v.number(), increment: v.number() })),
    /** A turn of chess is one move. `left` is what its player's clock showed after it. */
    turns: v.array(v.object({ moves: v.array(v.string()), left: v.nullable(v.number()) })),
    /** The moves and the time of the turn under way. */
    begun: v.array(v.string()),
    spent: v.number(),
    end: v.nullable(v.object({ result, reason: v.string() })),
    updated,
  }),
  /** The `person` of each of the user's own names. */
  names: v.literal(true),
  settings: v.union([v.string(), v.number(), v.boolean()]),
};

export type Shelf = keyof typeof SHELVES;
export type Stored<S extends Shelf> = v.InferOutput<(typeof SHELVES)[S]>;
export const SHELF_NAMES = Object.keys(SHELVES) as Shelf[];

export function fits<S extends Shelf>(shelf: S, value: unknown): value is Stored<S> {
  return v.is(SHELVES[shelf], value);
}
