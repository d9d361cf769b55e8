// Finding games by what a reader types.

import type { Summary } from "tessera-chess";
import type { Row } from "./viewpoint";

const RESULT = /(?<![\d/.-])(1-0|0-1|1\/2-1\/2)(?![\d/.-])/;
/** Letters that are not a plain one with an accent. */
const PLAIN: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i" };
const fieldsByGame = new WeakMap<Summary, string[]>();

/** A phrase is sought whole. Only if no game has it are its words sought apart, as in "Sicilian 2024". */
export function search(rows: readonly Row[], typed: string): readonly Row[] {
  const query = typed.replaceAll("½", "1/2").replace(/\s*[-‐-―−]\s*/g, "-");
  const result = query.match(RESULT)?.[0];
  const phrase = folded(query.replace(RESULT, " "));
  const candidates = result ? rows.filter(({ game }) => game.result === result) : rows;
  if (phrase === " ") return candidates;

  const has = (game: Summary, text: string) => fieldsOf(game).some((field) => field.includes(text));
  const isPlace = (game: Summary) => `${folded(game.place)} `.startsWith(`${phrase} `) && /\d/.test(phrase);
  const whole = candidates.filter(({ game }) => has(game, phrase) || isPlace(game));
  const words = phrase.trim().split(" ");
  return whole.length > 0
    ? whole
    : candidates.filter(({ game }) => words.every((word) => has(game, ` ${word}`)));
}

function fieldsOf(game: Summary): string[] {
  let fields = fieldsByGame.get(game);
  if (!fields) {
    const { sides, event, site, date, opening, test, variant } = game;
    const texts = [
      sides[0].name,
      sides[1].name,
      event,
      site,
      date,
      opening?.eco,
      opening?.name,
      test?.name,
      variant === "chess960" && variant,
    ];
    // Müller is found as Muller and as Mueller.
    fields = texts.flatMap((text) =>
      text ? [text, text.normalize("NFD").replaceAll("\u0308", "e")].map(folded) : [],
    );
    fieldsByGame.set(game, fields);
  }
  return fields;
}

/** Plain lower-case words, each after a space, so that a match begins where a word does. */
function folded(text: string): string {
  const plain = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'‘’ʼ`´]/gu, "")
    .replace(/[ßøłđæœı]/g, (letter) => PLAIN[letter])
    .replaceAll("defence", "defense");
  return ` ${plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
}
