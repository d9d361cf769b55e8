import assert from "node:assert/strict";
import { test } from "node:test";
import type { Summary } from "tessera-chess";
import { search } from "../src/review/search";
import type { Row } from "../src/review/viewpoint";

const rows: Row[] = [
  ["Müller, Jörg", "1/2-1/2", "Italian Game: Giuoco Piano", "2024.01.10"],
  ["O'Neill", "1-0", "Ruy Lopez: Italian Attack", "2024.11.01"],
  ["Schmuller", "0-1", "King's Indian Defense", "2023.05.05"],
  ["Łukasz Strauß", "1-0", "Sicilian Defense", "2024.03.03"],
].map(([name, result, opening, date], index) => {
  const game = {
    place: `Game ${index + 1}`,
    event: "Rated game",
    sides: [{ name }, {}],
    result,
    opening: { name: opening },
    date,
  };
  return { game: game as Summary, sides: [] };
});

const CASES = {
  "Italian Game": [0],
  italian: [0, 1],
  Muller: [0],
  MUELLER: [0],
  "jorg muller": [0],
  "½-½": [0],
  "1/2 – 1/2": [0],
  "1-0": [1, 3],
  "0-1": [2],
  "sicilian 1-0": [3],
  "O’Neill": [1],
  "kings indian defence": [2],
  "lukasz strauss": [3],
  "2024-01": [0],
  "defense 2023": [2],
  "game 2": [1],
  " ": [0, 1, 2, 3],
  french: [],
};

for (const [query, wanted] of Object.entries(CASES)) {
  test(`a search for "${query}"`, () =>
    assert.deepEqual(
      search(rows, query).map((row) => rows.indexOf(row)),
      wanted,
    ));
}
