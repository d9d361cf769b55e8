// Whose games are being looked at.

import type { Color, Summary } from "tessera-chess";
import { COLOURS, grouped, sideOf } from "./games";

export interface Viewpoint {
  /** Its name in the address. */
  key: string;
  label: string;
  /** The `person` of each name that the player goes by. Empty for everyone. */
  persons: readonly string[];
}

/** A game, and its sides that count: a player's one, or both for everyone. */
export interface Row {
  game: Summary;
  sides: readonly Color[];
}

// A person's key has no punctuation, so these cannot be taken for one.
export const EVERYONE: Viewpoint = { key: "*", label: "Everyone", persons: [] };
const OWN_KEY = "*own";
const MAX_OFFERED = 200;

/** The first is the one to start with: the reader's `own` names, or else someone who is in most of the games. */
export function viewpointsOn(games: readonly Summary[], own: readonly string[]): Viewpoint[] {
  const played = games.filter(({ test }) => !test);
  const people = grouped(
    played.flatMap(({ sides }) => sides),
    ({ person }) => person,
  );
  const players = people.map(([person, sides]) => ({
    key: person,
    label: sides[0].name ?? person,
    persons: [person],
  }));
  const mine = players.filter(({ key }) => own.includes(key));
  if (mine.length > 0) {
    const label = mine.map((player) => player.label).join(" / ");
    return [
      { key: OWN_KEY, label, persons: own },
      EVERYONE,
      ...(mine.length > 1 ? players : players.filter((player) => player !== mine[0])),
    ];
  }
  const [most = 0, next = 0] = people.map(([, sides]) => sides.length);
  return most > played.length / 2 && most > next
    ? [players[0], EVERYONE, ...players.slice(1)]
    : [EVERYONE, ...players];
}

export function chosenViewpoint(viewpoints: readonly Viewpoint[], key: string | undefined): Viewpoint {
  return viewpoints.find((viewpoint) => viewpoint.key === key) ?? viewpoints[0];
}

/** As many as a list can hold, with the chosen one among them. */
export function offered(viewpoints: readonly Viewpoint[], chosen: Viewpoint): [string, string][] {
  return viewpoints
    .filter((one, index) => index < MAX_OFFERED || one === chosen)
    .map(({ key, label }) => [key, label]);
}

export function sidesIn(game: Summary, { persons }: Viewpoint): Color[] {
  return COLOURS.filter((colour) => persons.includes(sideOf(game, colour).person ?? ""));
}

/** Two of the player's names that met give a row each. */
export function rowsOf(games: readonly Summary[], viewpoint: Viewpoint): Row[] {
  if (viewpoint === EVERYONE) return games.map((game) => ({ game, sides: COLOURS }));
  return games.flatMap((game) => sidesIn(game, viewpoint).map((side) => ({ game, sides: [side] })));
}

export function chosenPersons(game: Summary): string[] {
  return game.sides.flatMap(({ chosen, person }) => (chosen && person ? [person] : []));
}
