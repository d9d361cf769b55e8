// The player's mistakes as exercises, and when each is due.

import { computed } from "@preact/signals";
import { createEmptyCard, fsrs, type Grade, Rating } from "ts-fsrs";
import { games, viewpoint } from "../library/games";
import { grouped } from "../review/games";
import { type Moment, momentsOf } from "../review/moments";
import { rowsOf } from "../review/viewpoint";
import { shelves, write } from "../store/store";

export type Outcome = "solved" | "helped" | "missed";

const scheduler = fsrs();

/** The most worth doing first. */
export const exercises = computed(() =>
  momentsOf(rowsOf(games.value, viewpoint.value)).filter(({ fault }) => fault.hasExercise),
);

const cardOf = ({ fault }: Moment) => shelves.cards.value.get(fault.position);

/** A position is one exercise, in however many games it went wrong. */
export function distinct(moments: readonly Moment[]): Moment[] {
  const firsts = new Set(grouped(moments, ({ fault }) => fault.position).map(([, [first]]) => first));
  return moments.filter((moment) => firsts.has(moment));
}

export function countsOf(
  moments: readonly Moment[],
  now: number,
): { all: number; due: number; fresh: number } {
  const cards = distinct(moments).map(cardOf);
  return {
    all: cards.length,
    due: cards.filter((card) => card && card.due <= now).length,
    fresh: cards.filter((card) => !card).length,
  };
}

/** Those that are due, then new ones, with those that only an engine would see last. `later` are not yet due. */
export function inOrder(moments: readonly Moment[], now: number): { ready: Moment[]; later: Moment[] } {
  const dueOf = (moment: Moment) => cardOf(moment)?.due ?? 0;
  const all = distinct(moments);
  const tried = all.filter(cardOf).sort((first, second) => dueOf(first) - dueOf(second));
  const fresh = all
    .filter((moment) => !cardOf(moment))
    .sort((first, second) => Number(first.fault.engineOnly) - Number(second.fault.engineOnly));
  return {
    ready: [...tried.filter((moment) => dueOf(moment) <= now), ...fresh],
    later: tried.filter((moment) => dueOf(moment) > now),
  };
}

/** When the soonest of them that has been tried comes back. */
export function nextDue(moments: readonly Moment[]): number {
  return moments.reduce((soonest, moment) => Math.min(soonest, cardOf(moment)?.due ?? Infinity), Infinity);
}

export function record(moment: Moment, outcome: Outcome): void {
  const now = new Date();
  const stored = cardOf(moment);
  // One that is solved at first sight needs no learning.
  const grades: Record<Outcome, Grade> = {
    solved: stored ? Rating.Good : Rating.Easy,
    helped: Rating.Hard,
    missed: Rating.Again,
  };
  const before = stored
    ? {
        ...createEmptyCard(now),
        ...stored,
        scheduled_days: stored.scheduledDays,
        learning_steps: stored.learningSteps,
        last_review: Math.min(stored.updated, +now),
      }
    : createEmptyCard(now);
  const { due, stability, difficulty, scheduled_days, learning_steps, reps, lapses, state } = scheduler.next(
    before,
    now,
    grades[outcome],
  ).card;
  const value = {
    due: +due,
    stability,
    difficulty,
    scheduledDays: scheduled_days,
    learningSteps: learning_steps,
    reps,
    lapses,
    state,
    updated: +now,
  };
  write([{ shelf: "cards", key: moment.fault.position, value }]);
}
