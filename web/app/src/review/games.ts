// Names and small facts of reviewed games, for the overview and the board alike.

import type { Color, Fault, Mark, Pace, Phase, Side, Summary } from "tessera-chess";
import { COLOUR_NAMES } from "../ui/words";

export const COLOURS: readonly Color[] = ["white", "black"];
export const MARKS: readonly Mark[] = ["inaccuracy", "mistake", "blunder"];
export const MARK_PLURALS: Record<Mark, string> = {
  inaccuracy: "inaccuracies",
  mistake: "mistakes",
  blunder: "blunders",
};
export const PHASES: readonly Phase[] = ["opening", "middlegame", "endgame"];
export const PACE_NAMES: Record<Pace | "calm", string> = {
  haste: "In haste",
  timeTrouble: "In time trouble",
  calm: "With time",
};
/** The topic of a mistake that has no plain reason. */
export const NO_TOPIC = "Other";

export function sideOf(game: Summary, colour: Color): Side {
  return game.sides[colour === "white" ? 0 : 1];
}

export function nameOf(game: Summary, colour: Color): string {
  return sideOf(game, colour).name ?? COLOUR_NAMES[colour];
}

export function titleOf(game: Summary): string {
  return game.test ? (game.test.name ?? game.place) : `${nameOf(game, "white")} – ${nameOf(game, "black")}`;
}

export function isSerious({ mark }: Fault): boolean {
  return mark !== "inaccuracy";
}

export function countMarks(faults: readonly Fault[]): number[] {
  return MARKS.map((wanted) => faults.filter(({ mark }) => mark === wanted).length);
}

/** The groups of items that share a key, the largest first. An item with no key is in none. */
export function grouped<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string | null | undefined,
): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups].sort(([, first], [, second]) => second.length - first.length);
}

/** Why a move is praised. */
export function rarity(share: number): string {
  return `Only about ${Math.max(1, Math.round(100 * share))}% of players of this rating would find it.`;
}
