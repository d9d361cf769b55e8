// Bringing games into the app, and reviewing them there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  boardShows,
  button,
  clickMove,
  downloaded,
  drop,
  glance,
  link,
  openApp,
  saved,
  see,
  tab,
} from "./browser";
import { analyse, pgn, reportOf, reviewsIn, SAMPLES, SCHOLARS_MATE, SEASON, zipOf } from "./games";

const TWO_GAMES = SAMPLES.split(/(?=\[Event )/)
  .filter((_, index) => index === 2 || index === 4)
  .join("");

test("the first screen needs no engine, and the samples can be paused and survive a reload", async (t) => {
  const { page } = await openApp(t);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(!loaded.some((name) => name.endsWith(".wasm")));

  await glance(page);
  await tab(page, "Settings");
  await drop(
    page,
    "paused.jsonl",
    '{"format":"tessera-app","version":1,"records":1}\n{"shelf":"settings","key":"isPaused","value":true}',
  );
  await tab(page, "Review");
  await button(page, "Try sample games").click();
  await see(page, "6 games to go");
  await saved(page);
  await page.reload();
  await see(page, "Paused");
  await button(page, "Resume").click();
  await page.waitForSelector(".games");
  await saved(page);
  await page.reload();
  await page.getByRole("status").getByText("6 games").waitFor();
  await see(page, "0 exercises due");
});

test("a review is the command line's, and no game is reviewed twice", async (t) => {
  const { page } = await openApp(t);
  await glance(page);
  await page.getByLabel("File").check();
  await page.setInputFiles("input[type=file]", {
    name: "two.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(TWO_GAMES),
  });
  await page.getByRole("status").getByText("2 games").waitFor();
  const again = gzipSync(`\ufeff${TWO_GAMES.replaceAll("\n", "\r\n").replace("1. e4", "{A note.} 1. e4")}`);
  assert.match(await drop(page, "again.pgn.gz", again), /0 new games, and 2 that you already have/);

  await tab(page, "Settings");
  const records = gunzipSync(await downloaded(page, "Export everything"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const stored = (shelf: string, key: string) =>
    records.find((record) => record.shelf === shelf && record.key === key).value;
  for (const { summary, detail } of reviewsIn(analyse(TWO_GAMES, "--format=html", "--nodes=10000").stdout)) {
    const rounded = (value: unknown) =>
      JSON.stringify(value, (_, field) => (typeof field === "number" ? Number(field.toFixed(6)) : field));
    assert.equal(rounded(stored("games", summary.id).summary.sides), rounded(summary.sides));
    assert.equal(rounded(stored("details", summary.id).moves), rounded(detail.moves));
  }
  const exported = (await downloaded(page, "Games as PGN")).toString();

  assert.match((await downloaded(page, "PGN with the review's notes")).toString(), /\[%eval /);
  assert.match(await drop(page, "exported.pgn", exported), /0 new games, and 2 that/);
});

test("bad PGN gets the command line's message, the good games go on, and names stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = pgn({ Variant: "Crazyhouse" }, "1. e4 *") + pgn({ White: name }, SCHOLARS_MATE);
  const { page } = await openApp(t);
  await glance(page);
  await page.getByLabel("Paste").check();
  await page.getByLabel("PGN").fill(text);
  await button(page, "Review").click();
  await see(page, analyse(text, "--depth=1").stderr.split("\n")[0]);
  await page.waitForSelector("[data-fen]");
  assert.equal(await page.innerText("h1"), `${name} – Black`);
  assert.equal(await page.locator("main img").count(), 0);
  assert.match(await drop(page, "notes.txt", "Buy milk."), /no game was found/);
  assert.match(await drop(page, "other.html", "<!DOCTYPE html><p>Hello"), /holds no review/);
  assert.match(await drop(page, "huge.pgn.gz", gzipSync(Buffer.alloc(65 * 2 ** 20, " "))), /over 64 MiB/);
});

test("a zip gives the games of its chess files, and a bad one says why it gives none", async (t) => {
  const { page } = await openApp(t);
  await glance(page);
  const game = (White: string) => pgn({ White }, SCHOLARS_MATE);
  const week = await zipOf({
    "week/one.PGN": `\ufeff${game("One")}`,
    "week/two.pgn": `\ufeff${game("Two")}${pgn({ Variant: "Crazyhouse" }, "1. e4 *")}`,
    "__MACOSX/week/._two.pgn": game("Hidden"),
    "readme.txt": game("Beside"),
  });
  assert.match(await drop(page, "week.zip", week), /2 new games.*error: week\/two.pgn: game 2/s);
  const plain = await zipOf({ "games.txt": game("Three") }, { level: 0 });
  assert.match(await drop(page, "plain.zip", plain), /1 new game/);

  const spaces = " ".repeat(33 * 2 ** 20);
  const understated = await zipOf({ "a.pgn": game("Four") + spaces });
  understated.writeUInt32LE(100, understated.lastIndexOf("PK\x01\x02") + 24);
  const refusals: [Buffer, RegExp][] = [
    [week.subarray(0, -30), /damaged or cut short/],
    [Buffer.from(plain.toString("latin1").replace("Three", "Seven"), "latin1"), /damaged or cut short/],
    [understated, /damaged or cut short/],
    [await zipOf({ "a.pgn": game("Five") }, { password: "secret" }), /needs a password/],
    [await zipOf({ ".hidden": "" }), /holds no file/],
    [await zipOf({ "a.pgn": spaces, "b.pgn": spaces }), /over 64 MiB/],
  ];
  for (const [index, [bytes, reason]] of refusals.entries())
    assert.match(await drop(page, `bad${index}.zip`, bytes), reason);
});

test("a page of the command line opens with no search, and its pieces move", async (t) => {
  const { page } = await openApp(t);
  const html = reportOf(SEASON);
  assert.match(await drop(page, "review.html", html), /6 new games/);
  await see(page, "month by month");
  assert.equal(page.workers().length, 0);
  assert.equal(await page.locator(".trend a").count(), 3);
  assert.match(await drop(page, "damaged.html", html.replace('"faults":', '"fault":')), /game 1 is damaged/);

  await page.locator(".games a").first().click();
  await page.keyboard.press("Home");
  await page.waitForSelector("[data-fen]");
  await page.keyboard.press("ArrowRight");
  await clickMove(page, "h7", "h5");
  await page.waitForSelector(".variation");
  await boardShows(page, "rnbqkbnr/ppppppp1/8/7p/4P3");
  await link(page, "Back to the review").click();
  await button(page, "About this game").click();
  await button(page, "Remove").click();
  await page.getByRole("status").getByText("5 games").waitFor();
  await button(page, "Undo").click();
  await page.getByRole("status").getByText("6 games").waitFor();
});

test("the first games are taken as the user's own, and another player's are not hidden behind them", async (t) => {
  const { page } = await openApp(t);
  await glance(page);
  const gamesOf = (Black: string) =>
    ["Anna", "Boris"].map((White) => pgn({ White, Black }, "1. e4 *")).join("");
  await drop(page, "mine.pgn", gamesOf("Kim"));
  await page.getByRole("status").getByText("2 games").waitFor();
  await drop(page, "theirs.pgn", gamesOf("Lee"));
  await page.getByRole("status").getByText("4 games").waitFor();
  await page.getByLabel("Player").selectOption("Kim");
  await page.getByRole("status").getByText("2 games").waitFor();
});
