// The page that `tessera analyse --format html` writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { Engine, Rules } from "tessera-chess";
import { titleOf } from "../src/review/games";
import { boardShows, button, fenOf, link, openReport, PHONE, SIDEWAYS, see } from "./browser";
import { pgn, reportOf, reviewsIn, SCHOLARS_MATE, SEASON } from "./games";

const rules = await Rules.load();
const season = reportOf(SEASON);
const reviews = reviewsIn(season);
const TEST_POSITION = 'r5k1/5ppp/8/8/8/8/1P3PPP/6K1 b - - bm Ra1#; id "corridor";';

const current = (page: Page) => page.innerText(".move-list [aria-current=true] span");
const listed = (page: Page) => page.locator(".games strong").allInnerTexts();
const cells = (page: Page, table: string) =>
  page.$$eval(`table[aria-label="${table}"] tbody tr`, (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent)),
  );

async function openGame(page: Page, number: number, rest = ""): Promise<void> {
  await page.goto(`${page.url().split("#")[0]}#game=${number}${rest}`);
  await page.waitForSelector("[data-fen]");
}

test("every arrow is a move that can be played on the board shown", async (t) => {
  const page = await openReport(t, season);
  await openGame(page, 2, "&stops=all");
  let arrows = 0;
  for (const _ of reviews[1].summary.sides.flatMap(({ faults }) => faults).slice(0, 8)) {
    for (const key of ["n", "b", "ArrowRight", "r", "Escape"]) {
      await page.keyboard.press(key);
      const [fen, drawn] = await page.$eval(
        "[data-fen]",
        (board: HTMLElement) =>
          [
            board.dataset.fen,
            [...board.querySelectorAll<SVGElement>(".arrow")].map(({ dataset }) => dataset.move),
          ] as const,
      );
      const legal = rules.position({ fen }).legalMoves.map(({ from, to }) => from + to);
      for (const move of drawn) assert.ok(legal.includes(String(move)), `${move} in ${fen}`);
      arrows += drawn.length;
    }
  }
  assert.ok(arrows > 20);
});

test("Home and End stay in a line, and the address holds it", async (t) => {
  const page = await openReport(t, reportOf(SCHOLARS_MATE));
  const [{ detail }] = reviewsIn(await page.content());
  await button(page, "Go to the first mistake").click();
  assert.match(await page.innerText(".lesson"), /3… Nf6\?\? Blunder.*allows mate in 1/s);
  await page.keyboard.press("b");
  await page.keyboard.press("End");
  const { better } = detail.moves[5];
  await boardShows(page, better[better.length - 1].fen);
  await page.keyboard.press("f");
  await page.reload();
  await boardShows(page, better[better.length - 1].fen);
  assert.equal(await page.getAttribute("[data-fen]", "data-bottom"), "black");
  await button(page, "Start").click();
  await boardShows(page, detail.moves[4].fen);
  await page.keyboard.press("Escape");
  await boardShows(page, detail.moves[5].fen);
});

test("a link is followed even if the view changes before its event comes", async (t) => {
  const page = await openReport(t, season);
  await openGame(page, 2);
  await page.keyboard.press("ArrowRight");
  const address = await page.evaluate(() => {
    location.hash = "#game=3";
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
    return location.hash;
  });
  assert.equal(address, "#game=3");
  await page.getByRole("heading", { name: titleOf(reviews[2].summary) }).waitFor();
});

test("a test position has its name, its side and its solution", async (t) => {
  const page = await openReport(t, reportOf(TEST_POSITION));
  assert.equal(await page.innerText("h1"), "corridor");
  await see(page, "Black to move.");
  assert.equal(await page.getAttribute("[data-fen]", "data-bottom"), "black");
  await page.keyboard.press("ArrowRight");
  await boardShows(page, "r5K1 w");
  await link(page, "All games").click();
  await see(page, "1 position");
});

test("the totals are the library's own", async (t) => {
  const engine = await Engine.open();
  t.after(() => engine.close());
  const expected = await engine.overview(
    ["Level 1400"],
    reviews.map(({ summary }) => summary),
  );
  const page = await openReport(t, season);
  assert.match(
    await page.innerText(".tiles"),
    new RegExp(`Weakest phase\\s+${expected.weakestPhase?.name}`, "i"),
  );
  await link(page, "Totals").click();
  await page.waitForSelector("table");
  const tables = {
    "By colour": [...expected.bySide, expected.all],
    "By phase": expected.byPhase,
    "By month": expected.byMonth,
    "By opening": expected.byOpening,
  };
  for (const [table, tallies] of Object.entries(tables)) {
    const wanted = tallies.map((row) =>
      [
        row.games.length,
        `${row.wins}–${row.draws}–${row.losses}`,
        `${row.accuracy?.toFixed(1)}%`,
        row.inaccuracies,
        row.mistakes,
        row.blunders,
      ].join(),
    );
    assert.deepEqual((await cells(page, table)).map((row) => row.slice(1).join()).sort(), wanted.sort());
  }
  assert.deepEqual(
    (await cells(page, "By theme")).map(([name, count]) => `${name} ${count}`).sort(),
    expected.byTopic.map(({ name, moves }) => `${name} ${moves.length}`).sort(),
  );
  assert.deepEqual(
    (await cells(page, "By the clock")).map((row) => row.slice(0, 3).join()),
    expected.byPace
      .filter(({ played }) => played > 0)
      .map(({ name, played, moves }) => [name, played, moves.length].join()),
  );
});

test("advice and totals lead to what they speak of, and Back finds the view as it was", async (t) => {
  const page = await openReport(t, season);
  const advice = page.locator(".tile", { hasText: "Commonest fault" });
  const count = Number((await advice.innerText()).match(/(\d+) of/)?.[1]);
  await advice.click();
  await page.waitForSelector(".topics");
  assert.equal(await page.locator(".moment a").count(), count);

  await link(page, "Totals").click();
  await link(page, "Sicilian Defense, as Black").click();
  await page.getByLabel("Order").selectOption("Longest first");
  const titles = ["vs Level 1500", "vs Level 1600"];
  assert.deepEqual(await listed(page), titles);
  await page.locator(".games a").first().focus();
  await page.keyboard.press("Enter");
  await page.waitForSelector("h1:focus >> text=Level 1500");
  await page.goBack();
  await page.reload();
  await page.waitForSelector(".games");
  assert.deepEqual(await listed(page), titles);
  assert.equal(await page.getByLabel("Colour").inputValue(), "black");
});

test("the opening tree opens, and repeats are folded", async (t) => {
  const games = ["Anna", "Boris", "Cleo"].map((White, index) =>
    pgn({ White, Black: ["Roe, Kim", "Kim Roe", "kim roe"][index] }, SCHOLARS_MATE),
  );
  const page = await openReport(
    t,
    reportOf(games.join("") + pgn({ White: "Dan", Black: "Kim Roe" }, "1. e4 c5 *")),
  );
  assert.equal(await page.getByLabel("Player").getByText(/roe/i).count(), 1);
  assert.equal(await page.locator(".moment").count(), 1);
  await see(page, "2 repeats");
  await see(page, "3 games each");
  await link(page, "Openings").click();
  await button(page, "Show the moves after 1. e4").click();
  assert.equal((await page.locator(".moment").count()) > 0, true);
  await page.locator(".branch a", { hasText: "3 games · scored 0%" }).click();
  await page.waitForSelector(".games");
  assert.equal((await listed(page)).length, 3);
});

test("everyone has true counts and no advice, and games without moves come last", async (t) => {
  const page = await openReport(
    t,
    reportOf(pgn({ White: "Empty" }, "*") + pgn({ White: "Full" }, SCHOLARS_MATE)),
  );
  assert.equal(await link(page, "Advice").count(), 0);
  for (const order of ["Least accurate first", "Most accurate first"]) {
    await page.getByLabel("Order").selectOption(order);
    assert.deepEqual(await listed(page), ["Full – Black", "Empty – Black"]);
  }
  await see(page, "3,000 nodes");
  await page.getByRole("searchbox").fill("nobody");
  await button(page, "Clear the filters").click();
  await link(page, "Totals").click();
  await page.waitForSelector("table");
  assert.deepEqual((await cells(page, "Totals"))[0].slice(0, 3), ["All", "2", "1–0–0"]);
});

test("the next mistake is the player's own, unless all are asked for", async (t) => {
  const page = await openReport(t, season);
  await openGame(page, 2);
  const stops = async () => {
    const plies = [];
    await page.keyboard.press("Home");
    while (await button(page, "Next mistake").isEnabled()) {
      await page.keyboard.press("n");
      plies.push(Number(page.url().match(/ply=(\d+)/)?.[1]) - 1);
    }
    return plies;
  };
  const [white, black] = reviews[1].summary.sides.map(({ faults }) => faults);
  const own = black.filter(({ mark }) => mark !== "inaccuracy").map(({ ply }) => ply);
  assert.deepEqual(await stops(), own);
  assert.equal(await page.locator(".graph .dot").count(), own.length);
  await button(page, "Previous mistake").click();
  assert.equal(await fenOf(page), reviews[1].detail.moves[own[own.length - 2]].fen);

  await button(page, "About this game").click();
  await page.getByLabel("Stop at inaccuracies").check();
  await button(page, "Close").click();
  assert.equal((await stops()).length, white.length + black.length);
});

test("a double click chooses the move under it", async (t) => {
  const page = await openReport(t, season);
  await openGame(page, 1);
  for (const ply of [11, 40, 84]) {
    await page.locator(".move-list .move").nth(ply).dblclick({ delay: 30 });
    assert.ok((await current(page)).startsWith(reviews[0].detail.moves[ply].san));
    assert.equal(await fenOf(page), reviews[0].detail.moves[ply].fen);
  }
});

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`on a phone held ${name}, the board and its words are seen together, and nothing jumps`, async (t) => {
    const page = await openReport(t, season, device);
    await openGame(page, 6);
    const boxes = () =>
      Promise.all(
        ["[data-fen]", ".lesson", ".graph", ".controls"].map((part) => page.locator(part).boundingBox()),
      );
    const before = await boxes();
    await button(page, "Next mistake").tap();
    await page.waitForSelector(".line-name");
    assert.deepEqual(await boxes(), before);
    for (const box of before)
      assert.ok(
        box &&
          box.y >= 0 &&
          box.y + box.height <= device.viewport.height &&
          box.x + box.width <= device.viewport.width,
      );
    await page.locator(".graph").tap();
    assert.ok(Math.abs(Number(page.url().match(/ply=(\d+)/)?.[1]) - reviews[5].summary.plies / 2) <= 2);
  });
}

test("names and comments stay text", async (t) => {
  const text = "</script><img src=x onerror=alert(1)><!-- &amp; '";
  const page = await openReport(
    t,
    reportOf(pgn({ White: text, Event: text }, `{${text} [%clk 0:01:00]} e4 *`).repeat(2)),
  );
  assert.deepEqual(await listed(page), ["vs Black", "vs Black"]);
  assert.equal(await page.getByLabel("Player").locator(":checked").textContent(), text);
  await page.locator(".games a").last().click();
  assert.equal(await page.innerText(".comment"), text);
  assert.equal(await page.locator("img").count(), 0);
});

test("a page that is cut off opens with its finished games", async (t) => {
  const page = await openReport(t, season.slice(0, season.lastIndexOf("</script>") - 50));
  await see(page, "The analysis has not finished");
  assert.equal(await page.getByRole("status").innerText(), "5 games");
});
