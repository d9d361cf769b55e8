// The games in a page that `tessera analyse --format html` wrote.

import type { Detail, Summary } from "tessera-chess";

export interface PageGame {
  /** Absent in the pages of releases that had no such number. */
  version?: string;
  summary: Summary;
  detail: () => Promise<Detail>;
}

export function readPage(page: Document): { games: PageGame[]; isComplete: boolean } {
  // Each game ends its line, so one with nothing after it was cut off.
  const blocks = [...page.querySelectorAll<HTMLElement>("script.summary")].filter(
    (block) => block.nextElementSibling?.nextSibling,
  );
  const games = blocks.map((block) => ({
    version: block.dataset.version,
    summary: JSON.parse(block.textContent),
    detail: () => unpack(block.nextElementSibling?.textContent ?? ""),
  }));
  return { games, isComplete: page.getElementById("complete") !== null };
}

async function unpack(base64: string): Promise<Detail> {
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
