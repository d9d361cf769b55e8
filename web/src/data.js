// The games that follow the page. src/review/report/page_data.rs writes them.

/**
 * @typedef {object} Fault
 * @property {number} ply How many moves came before it.
 * @property {number} loss In winning chances, from 0 to 2.
 * @property {number} severity Indexes `SEVERITIES`.
 * @property {number} phase Indexes `PHASES`.
 * @property {string} theme
 */

/**
 * @typedef {object} Side
 * @property {string | null} name
 * @property {string | null} rating
 * @property {number | null} outcome 0 for a win, 1 for a draw and 2 for a loss.
 * @property {number | null} accuracy
 * @property {(number | null)[]} phases The accuracy in each phase.
 * @property {Fault[]} faults
 */

/**
 * @typedef {object} Summary
 * @property {string} place
 * @property {string} result
 * @property {string | null} event
 * @property {string | null} date
 * @property {{eco: string, name: string} | null} opening
 * @property {string} family
 * @property {number} plies
 * @property {number | null} player The side of the player who was asked for.
 * @property {Side[]} sides White and Black.
 */

/** @typedef {{reason: string | null, better: string, refutation: string}} Lesson */

/**
 * Lists are strings with spaces between the items, which keeps the file small.
 * @typedef {object} Detail
 * @property {string} fen
 * @property {string} moves
 * @property {string} scores
 * @property {string} chances
 * @property {string} best
 * @property {string} continuation
 * @property {Record<number, string | undefined>} comments
 * @property {Record<number, Lesson>} lessons
 */

/** @typedef {Summary & {number: number, detail: () => Detail}} Game */

export const COLOURS = ["White", "Black"];
export const PHASES = ["Opening", "Middlegame", "Endgame"];
export const SEVERITIES = [
  { name: "inaccuracy", title: "Inaccuracy", mark: "?!" },
  { name: "mistake", title: "Mistake", mark: "?" },
  { name: "blunder", title: "Blunder", mark: "??" },
];

/** @returns {Game[]} */
export function readGames() {
  // Each game ends its line, so one with nothing after it was cut off.
  const blocks = [...document.querySelectorAll("script.summary")].filter(
    (block) => block.nextElementSibling?.nextSibling,
  );
  return blocks.map((block, index) => ({
    ...JSON.parse(block.textContent ?? ""),
    number: index + 1,
    detail: () => JSON.parse(block.nextElementSibling?.textContent ?? ""),
  }));
}

/**
 * @param {Game} game
 * @param {number} side
 */
export function nameOf(game, side) {
  return game.sides[side].name ?? COLOURS[side];
}

/**
 * How many of the faults have each severity.
 * @param {Fault[]} faults
 */
export function countMarks(faults) {
  return SEVERITIES.map((_, severity) => faults.filter((fault) => fault.severity === severity).length);
}

/**
 * @param {Game} game
 * @param {number} ply
 */
export function linkTo(game, ply = 0) {
  return `#game=${game.number}&ply=${ply}`;
}
