// Marked moves, across games.

import type { Color, Fault, Summary } from "tessera-chess";
import { grouped, NO_TOPIC, sideOf } from "./games";
import type { Row } from "./viewpoint";

export interface Moment {
  game: Summary;
  side: Color;
  fault: Fault;
}

/** What is most worth working on comes first. */
export function momentsOf(rows: readonly Row[]): Moment[] {
  return rows
    .flatMap(({ game, sides }) =>
      sides.flatMap((side) => sideOf(game, side).faults.map((fault) => ({ game, side, fault }))),
    )
    .sort((first, second) => second.fault.priority - first.fault.priority);
}

export function byTopic<T extends Moment>(moments: readonly T[]): [string, T[]][] {
  const topics = grouped(moments, ({ fault }) => fault.topic);
  return topics.sort(([first], [second]) => Number(first === NO_TOPIC) - Number(second === NO_TOPIC));
}

/** Puts together the same position in any game, and one oversight that lasts for several moves of a game. */
export function foldRepeats(moments: readonly Moment[]): Moment[][] {
  const folds = new Set<Moment[]>();
  const foldByKey = new Map<string, Moment[]>();
  for (const moment of moments) {
    const { position, best, reason, topic } = moment.fault;
    const seat = `${moment.game.id} ${moment.side}`;
    const keys = [position, `${seat} ${topic} ${best.uci}`, ...(reason ? [`${seat} ${reason}`] : [])];
    const fold = keys.map((key) => foldByKey.get(key)).find(Boolean) ?? [];
    fold.push(moment);
    folds.add(fold);
    for (const key of keys) foldByKey.set(key, fold);
  }
  return [...folds];
}

/** The positions that went wrong in more than one game. */
export function repeatedPositions(moments: readonly Moment[]): Moment[][] {
  return grouped(moments, ({ fault }) => fault.position)
    .map(([, same]) => same)
    .filter((same) => same.some(({ game }) => game !== same[0].game));
}
