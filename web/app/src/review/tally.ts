// Adding up games. It is done here so that the totals follow the filters, and need no engine.

import type { Phase } from "tessera-chess";
import type { Changes } from "../ui/address";
import { COLOUR_NAMES, capitalised, monthText } from "../ui/words";
import { familyOf, NO_OPENING } from "./filters";
import { COLOURS, countMarks, grouped, PHASES, sideOf } from "./games";
import type { Row } from "./viewpoint";

export interface Tally {
  name: string;
  /** The filters that show what it counts. */
  filters: Changes;
  games: number;
  /** Wins, draws and losses: the player's, or else White's. */
  outcomes: number[];
  accuracy: number | null;
  /** Inaccuracies, mistakes and blunders. */
  marks: number[];
}

/** Fewer games say little about an opening. */
export const MIN_OPENING_GAMES = 3;

/** With a `phase`, only its moves count, and only the games that have some. */
export function tally(name: string, filters: Changes, rows: readonly Row[], phase?: Phase): Tally {
  const accuraciesOf = ({ game, sides }: Row) =>
    sides
      .map((colour) => sideOf(game, colour))
      .flatMap((side) => (phase ? side.phases[phase] : side.accuracy) ?? []);
  const counting = rows.filter((row) => !row.game.test && (!phase || accuraciesOf(row).length > 0));
  const accuracies = counting.flatMap(accuraciesOf);
  const faults = counting.flatMap(({ game, sides }) => sides.flatMap((side) => sideOf(game, side).faults));
  return {
    name,
    filters,
    games: counting.length,
    outcomes: ["win", "draw", "loss"].map(
      (outcome) => counting.filter(({ game, sides }) => sideOf(game, sides[0]).outcome === outcome).length,
    ),
    accuracy: accuracies.length > 0 ? accuracies.reduce((sum, one) => sum + one) / accuracies.length : null,
    marks: countMarks(phase ? faults.filter((fault) => fault.phase === phase) : faults),
  };
}

export function byColour(rows: readonly Row[]): Tally[] {
  return COLOURS.map((side) => {
    const seats = rows
      .filter(({ sides }) => sides.includes(side))
      .map(({ game }) => ({ game, sides: [side] }));
    return tally(`As ${COLOUR_NAMES[side]}`, { side }, seats);
  });
}

export function byPhase(rows: readonly Row[]): Tally[] {
  return PHASES.map((phase) => tally(capitalised(phase), { phase }, rows, phase));
}

export function byOpening(rows: readonly Row[]): Tally[] {
  const ownSide = ({ sides }: Row) => (sides.length === 1 ? sides[0] : null);
  const nameOf = (row: Row) => {
    const side = ownSide(row);
    return familyOf(row.game) + (side ? `, as ${COLOUR_NAMES[side]}` : "");
  };
  return grouped(rows, nameOf).map(([name, group]) =>
    tally(name, { opening: familyOf(group[0].game), side: ownSide(group[0]) }, group),
  );
}

/** The oldest first. */
export function byMonth(rows: readonly Row[]): Tally[] {
  return grouped(rows, ({ game }) => game.month)
    .sort(([first], [second]) => first.localeCompare(second))
    .map(([month, group]) => tally(monthText(month), { month }, group));
}

/** Nothing is weakest unless there are two to compare. */
export function weakest(tallies: readonly Tally[]): Tally | undefined {
  const played = tallies.filter(({ accuracy }) => accuracy !== null);
  return played.length > 1
    ? played.sort((first, second) => Number(first.accuracy) - Number(second.accuracy))[0]
    : undefined;
}

export function weakestOpening(rows: readonly Row[]): Tally | undefined {
  return weakest(
    byOpening(rows).filter(
      ({ games, filters }) => games >= MIN_OPENING_GAMES && filters.opening !== NO_OPENING,
    ),
  );
}
