// The place in a game that the address names: a move, and perhaps a step along a line from it.

import type { Detail, Step, Summary } from "tessera-chess";
import { arrowOf, type Scene, sceneAfter } from "../../board/scene";
import { adjust, numberIn, view } from "../../ui/address";

export type LineName = "better" | "refutation" | "continuation";

export interface SideLine {
  name: LineName;
  /** How many of the game's moves come before it. */
  start: number;
  moves: Step[];
}

export interface Study {
  game: Summary;
  detail: Detail;
  /** How many of the game's moves are made. */
  made: number;
  lines: SideLine[];
  /** The line on the board, and how many of its moves are made. */
  line?: SideLine;
  step: number;
}

export function studyOf(game: Summary, detail: Detail): Study {
  const made = numberIn("ply", detail.moves.length);
  const last = detail.moves[made - 1];
  const candidates: SideLine[] = last?.mark
    ? [
        { name: "better", start: made - 1, moves: last.better },
        { name: "refutation", start: made, moves: last.refutation },
      ]
    : [{ name: "continuation", start: made, moves: made === detail.moves.length ? detail.continuation : [] }];
  const lines = candidates.filter(({ moves }) => moves.length > 0);
  // A position without moves has only its solution to step through.
  const line = detail.moves.length === 0 ? lines[0] : lines.find(({ name }) => name === view.value.line);
  return { game, detail, made, lines, line, step: numberIn("step", line?.moves.length ?? 0) };
}

export function goTo(made: number): void {
  adjust({ ply: made, line: null, step: null });
}

export function enter(line: LineName, step: number): void {
  adjust({ line, step });
}

/** The better move is drawn before the bad one is made, and the reply to it after. */
export function sceneOf({ game, detail, made, line, step }: Study): Scene {
  const after = (count: number): Scene => {
    const move = detail.moves[count - 1];
    if (!move) return { fen: detail.fen, check: detail.check };
    const isPraised = game.sides.some(({ praise }) => praise.some(({ ply }) => ply === count - 1));
    return { ...sceneAfter(move), badge: isPraised ? "praise" : move.mark };
  };
  const played = detail.moves[made - 1];
  if (!line) return { ...after(made), arrows: arrowOf(played?.refutation[0], "line") };
  if (step > 0) return { ...sceneAfter(line.moves[step - 1]), arrows: arrowOf(line.moves[step], "faint") };
  if (line.name !== "better") return { ...after(line.start), arrows: arrowOf(line.moves[0], "line") };
  return {
    ...after(line.start),
    badge: null,
    arrows: [...arrowOf(played, "bad"), ...arrowOf(line.moves[0], "good")],
  };
}
