// The Analyse screen, and the board itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  boardShows,
  button,
  clickMove,
  link,
  openApp,
  PHONE,
  piecesSettle,
  saved,
  see,
  square,
  told,
  typeMove,
} from "./browser";

const hash = "#tab=analyse";

async function paste(page: Page, text: string): Promise<void> {
  await button(page, "Open").click();
  await page.getByLabel("FEN or PGN").fill(text);
  await button(page, "Analyse it").click();
}

async function copied(page: Page, what: string): Promise<string> {
  await button(page, "More").click();
  await button(page, `Copy the ${what}`).click();
  await told(page, `The ${what} is copied`);
  return page.evaluate(() => navigator.clipboard.readText());
}

test("moves are dragged, clicked and typed, and variations are kept and copied", async (t) => {
  const { page } = await openApp(t, {
    hash,
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "no-preference",
  });
  await button(page, "Engine").click();
  await square(page, "g1").click();
  assert.equal(await page.locator(".target").count(), 2);
  await square(page, "e2").dragTo(square(page, "e5"));
  await boardShows(page, "PPPPPPPP/RNBQKBNR w");
  await square(page, "e2").dragTo(square(page, "e4"));
  await boardShows(page, "4P3/8/PPPP1PPP/RNBQKBNR b");
  await clickMove(page, "e7", "e5");
  await page.keyboard.press("m");
  await page.keyboard.type("nf3\n");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("c5\n");
  await typeMove(page, "Qh9");
  await page.getByRole("alert").waitFor();

  await saved(page);
  await page.reload();
  await boardShows(page, "2p5/4P3");
  assert.match(await copied(page, "PGN"), /1\. e4 e5 \( ?1\.\.\. c5 ?\) 2\. Nf3/);
  await button(page, "More").click();
  await button(page, "Make this the main line").click();
  assert.match(await page.innerText(".variation"), /e5\s*2\. Nf3/);
  await button(page, "More").click();
  await button(page, "Delete from this move").click();
  assert.match(await copied(page, "FEN"), /^rnbqkbnr\/pppppppp\/8\/8\/4P3\/8\/PPPP1PPP\/RNBQKBNR b KQkq/);
  await button(page, "Undo").click();
  await page.waitForSelector(".variation");
});

test("a pasted position gets live lines and arrows, and can be played on", async (t) => {
  const { page } = await openApp(t, { hash });
  await paste(page, "8/8/8/8/8/8/8/8 w - - 0 1");
  await page.getByRole("alert").waitFor();
  await page.keyboard.press("Escape");
  await paste(page, " r5k1/5ppp/8/8/8/8/1P3PPP/6K1 b - - 0 30\n");
  await see(page, "#−1");
  await page.waitForSelector('.arrow.line[data-move="a8a1"]', { state: "attached" });
  await page.getByRole("group", { name: "Line 1" }).getByRole("button", { name: "Ra1#" }).click();
  await see(page, "Checkmate");
  await page.keyboard.press("Home");
  await button(page, "More").click();
  await link(page, "Play from here").click();
  await button(page, "Start the game").click();
  await clickMove(page, "a8", "a1");
  await see(page, "You won.");
});

test("taps promote and castle, in Chess960 too", async (t) => {
  const { page } = await openApp(t, { hash, ...PHONE });
  await button(page, "Engine").tap();
  const tap = async (from: string, to: string) => {
    await piecesSettle(page);
    await square(page, from).tap();
    await square(page, to).tap();
  };
  await paste(page, "r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1");
  await boardShows(page, "r3k3/7P");
  await tap("h7", "h8");
  await button(page, "Close").tap();
  await boardShows(page, "r3k3/7P");
  await tap("h7", "h8");
  await button(page, "knight").tap();
  await tap("e8", "c8");
  await tap("e1", "h1");
  await boardShows(page, "2kr3N/8/8/8/8/8/8/5RK1");

  await paste(page, '[Variant "Chess960"] [FEN "1rk5/8/8/8/8/8/8/6KR w Hb - 0 1"] {A note.} *');
  await boardShows(page, "6KR");
  await tap("g1", "h1");
  await tap("c8", "b8");
  await boardShows(page, "2kr4/8/8/8/8/8/8/5RK1");
});
