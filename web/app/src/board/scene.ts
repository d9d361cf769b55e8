// What a board shows. It knows no rules: positions and moves come from the engine.

import type { Color, Mark, Move, Square, Step } from "tessera-chess";

export type Path = Pick<Move, "from" | "to">;

/** It must be a move that can be played in the position shown. */
export interface Arrow extends Path {
  kind: "good" | "bad" | "line" | "faint";
}

export interface Scene {
  /** A FEN, of which only the first field is read. */
  fen: string;
  /** The moves that led here, whose squares are lit. */
  last?: readonly Path[];
  check?: Square | null;
  arrows?: readonly Arrow[];
  /** Shown where the last move landed. */
  badge?: Mark | "praise" | "right" | "wrong" | null;
  hint?: Square | null;
}

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", praise: "!", right: "✓", wrong: "✕" };
export const FILES = "abcdefgh";

export function sceneAfter(step: Step): Scene {
  return { fen: step.fen, last: [step], check: step.check };
}

/** The arrow of a move, if there is one. */
export function arrowOf(move: Path | null | undefined, kind: Arrow["kind"]): Arrow[] {
  return move?.from && move.to ? [{ from: move.from, to: move.to, kind }] : [];
}

export function opposite(colour: Color): Color {
  return colour === "white" ? "black" : "white";
}

export function turnOf(fen: string): Color {
  return fen.split(" ")[1] === "b" ? "black" : "white";
}

/** The FEN letter on each square that has a piece. */
export function piecesOf(fen: string): Map<Square, string> {
  const ranks = fen
    .split(" ")[0]
    .replace(/\d/g, (gap) => " ".repeat(Number(gap)))
    .split("/");
  return new Map(
    ranks.flatMap((rank, row) =>
      [...rank].flatMap((letter, file) =>
        letter === " " ? [] : [[FILES[file] + (8 - row), letter] as const],
      ),
    ),
  );
}

/** The top left corner of a square, on a board that is 800 wide. */
export function cornerOf(square: Square, bottom: Color): { x: number; y: number } {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return bottom === "white" ? { x: 100 * file, y: 700 - 100 * rank } : { x: 700 - 100 * file, y: 100 * rank };
}
