// Numbers and names as a reader wants them.

import type { Color, Move, Score } from "tessera-chess";

export const COLOUR_NAMES: Record<Color, string> = { white: "White", black: "Black" };
export const ENDINGS = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  repetition: "Threefold repetition",
  fiftyMoves: "Fifty-move rule",
  insufficientMaterial: "Insufficient material",
  kingTaken: "The king is taken",
  hundredMoves: "A hundred moves without progress",
  turnLimit: "The limit of turns is reached",
};

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function percent(value: number | null): string {
  return value === null ? "–" : `${value.toFixed(1)}%`;
}

export function scoreText(score: Score): string {
  if ("mate" in score) return score.mate === 0 ? "#" : `#${score.mate}`.replace("-", "−");
  const sign = score.cp > 0 ? "+" : score.cp < 0 ? "−" : "";
  return sign + (Math.abs(score.cp) / 100).toFixed(2);
}

export function resultText(result: string): string {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/** As in `12. Nf3` or `12… Nf6`. */
export function numbered({ number, san }: Pick<Move, "number" | "san">): string {
  return `${number.replace("...", "…")} ${san}`;
}

/** Within a line, only White's moves and the first have their number. */
export function inLine(move: Pick<Move, "number" | "san">, isFirst: boolean): string {
  return isFirst || !move.number.endsWith("...") ? numbered(move) : move.san;
}

/** As in `4:05` or `1:04:05`. */
export function clockText(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  const two = (value: number) => String(value % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60)];
  return hours > 0 ? `${hours}:${two(minutes)}:${two(whole)}` : `${minutes}:${two(whole)}`;
}

/** A span of time, in its largest unit. */
export function spanText(seconds: number): string {
  if (seconds < 90) return counted(Math.round(seconds), "second");
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), "minute");
  if (seconds < 36 * 3600) return counted(Math.round(seconds / 3600), "hour");
  return counted(Math.round(seconds / 86_400), "day");
}

/** `2024-03` as `Mar 2024`. */
export function monthText(month: string): string {
  return new Date(`${month}-15`).toLocaleDateString("en", { month: "short", year: "numeric" });
}

/** The parts that are known, in a row. */
export function dotted(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
