// The filters in the address, and what passes them.

import type { Summary } from "tessera-chess";
import { type Changes, linkTo, linkWith, type View, view } from "../ui/address";
import { sideOf } from "./games";
import type { Moment } from "./moments";
import { search } from "./search";
import type { Row } from "./viewpoint";

export const NO_OPENING = "Unnamed opening";

const cleared = (...names: string[]): Changes => Object.fromEntries(names.map((name) => [name, null]));
export const NO_MOVE_FILTERS = cleared("topic", "phase", "pace", "mark");
export const NO_FILTERS = {
  ...NO_MOVE_FILTERS,
  ...cleared("q", "side", "result", "opening", "month", "moves"),
};

export function familyOf(game: Summary): string {
  return game.opening?.family ?? NO_OPENING;
}

export function filterRows(
  rows: readonly Row[],
  { q, side, result, opening, month, moves }: View,
): readonly Row[] {
  const passing = rows.filter(
    ({ game, sides }) =>
      (!side || sides.some((colour) => colour === side)) &&
      (!result || sideOf(game, sides[0]).outcome === result) &&
      (!opening || (familyOf(game) === opening && !game.test)) &&
      (!month || game.month === month) &&
      (!moves || `${game.firstMoves.join(" ")} `.startsWith(`${moves} `)),
  );
  return search(passing, q ?? "");
}

/** Inaccuracies are shown only when asked for. */
export function filterMoments(moments: readonly Moment[], { topic, phase, pace, mark }: View): Moment[] {
  return moments.filter(
    ({ fault }) =>
      (mark ? fault.mark === mark : fault.mark !== "inaccuracy") &&
      (!topic || fault.topic === topic) &&
      (!phase || fault.phase === phase) &&
      (!pace || paceOf(fault) === pace),
  );
}

/** Nothing, if the move's time is not known. */
export function paceOf({ pace, seconds }: Moment["fault"]): string | null {
  return pace ?? (seconds === null ? null : "calm");
}

/** A link to a part of the overview, with the filters on games that are in force and these. */
export function linkToPart(part: string | null, filters: Changes = {}): string {
  return linkWith({ ...NO_MOVE_FILTERS, part, shown: null, open: null, ...filters });
}

/** The filters go along, so that the way back and the next game keep to them. */
export function linkToGame(game: Summary, made = 0): string {
  return linkTo({ ...view.value, ...OUT_OF_GAME, game: game.id, ply: made });
}

export const OUT_OF_GAME = cleared("game", "ply", "line", "step", "flip");
