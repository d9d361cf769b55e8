// Nothing is lost: to a move between devices, a second tab, a store that fails, a crash or an update.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import {
  boardShows,
  button,
  downloaded,
  drop,
  glance,
  link,
  openApp,
  saved,
  see,
  tab,
  told,
  typeMove,
} from "./browser";
import { pgn, reportOf, SCHOLARS_MATE } from "./games";

/** As version 1 exported it, with a record on every shelf. It must open for ever, so never write it again. */
const BACKUP = readFileSync(new URL("backup-1.jsonl.gz", import.meta.url));
const TWO_GAMES = ["Anna", "Boris"].map((White) => pgn({ White, Black: "Kim" }, SCHOLARS_MATE)).join("");

const recordsOf = (backup: Buffer) => gunzipSync(backup).toString().trim().split("\n").sort();
const hasGames = (page: Page, count: string) =>
  page.getByRole("status").getByText(count, { exact: true }).waitFor();

test("a backup of version 1 opens whole, and is exported again as it was", async (t) => {
  const { page } = await openApp(t);
  assert.match(await drop(page, "backup.gz", BACKUP), /restored, with 2 new games/);
  await saved(page);
  await page.reload();
  await see(page, "1 exercise due");
  await see(page, "Paused");
  await tab(page, "Settings");
  assert.deepEqual(recordsOf(await downloaded(page, "Export everything")), recordsOf(BACKUP));

  await tab(page, "Play");
  await boardShows(page, "3P4");
  await button(page, "Undo").click();
  await tab(page, "Analyse");
  await page.waitForSelector(".variation");
  assert.match(await drop(page, "older.gz", BACKUP), /0 new games/);
  await tab(page, "Play");
  await boardShows(page, "PPPPPPPP");
});

test("a backup that is cut short or too new is named as such", async (t) => {
  const { page } = await openApp(t);
  const text = gunzipSync(BACKUP).toString();
  assert.match(await drop(page, "new.jsonl", text.replace('"version":1', '"version":2')), /newer version/);
  assert.match(
    await drop(page, "cut.jsonl", text.slice(0, -100)),
    /1 of its \d+ records are damaged or missing/,
  );
});

test("two tabs share their games", async (t) => {
  const { page, site } = await openApp(t);
  await glance(page);
  const second = await page.context().newPage();
  await second.goto(site.url);
  await second.waitForSelector("h1");
  await Promise.all([
    drop(page, "a.pgn", TWO_GAMES),
    drop(second, "b.pgn", TWO_GAMES.replace("Anna", "Cleo")),
  ]);
  await Promise.all([hasGames(page, "3 games"), hasGames(second, "3 games")]);
});

test("with a full store the work is held, and saved once there is room", async (t) => {
  const { page } = await openApp(t);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (this.name === "details" && !document.body.dataset.room)
        throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await drop(page, "review.html", reportOf(TWO_GAMES));
  await see(page, "no room left");
  await hasGames(page, "2 games");
  assert.equal(
    recordsOf(await downloaded(page, "Export")).filter((line) => line.includes('"details"')).length,
    2,
  );

  await page.evaluate(() => document.body.setAttribute("data-room", "yes"));
  await glance(page);
  await page.getByText("no room left").waitFor({ state: "detached" });
  await page.reload();
  await page.locator(".games a").first().click();
  await page.waitForSelector(".graph");
});

test("with a refused store the app works, and says so", async (t) => {
  const { page } = await openApp(t, {
    script: `indexedDB.open = () => { throw new DOMException("", "SecurityError") }`,
  });
  await see(page, "refuses to store data");
  await glance(page);
  await drop(page, "games.pgn", TWO_GAMES);
  await hasGames(page, "2 games");
  assert.equal(
    recordsOf(await downloaded(page, "Export")).filter((line) => line.includes('"details"')).length,
    2,
  );
  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(warning.type(), "beforeunload");
  await warning.accept();
});

test("a store that a newer version has taken over is left alone", async (t) => {
  const { page } = await openApp(t);
  await page.evaluate(
    () =>
      new Promise((resolve) => indexedDB.open("tessera", 2).addEventListener("success", () => resolve(null))),
  );
  await see(page, "A newer version of tessera has taken over");
  await drop(page, "review.html", reportOf(TWO_GAMES));
  await hasGames(page, "2 games");
  assert.equal(await page.getAttribute("html", "data-saved"), "false");
});

/** Makes each worker that is asked for a review die, for as many times as `body.dataset.crashes` says. */
const CRASHING = `{
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (!JSON.stringify(message).includes("review") || !(document.body.dataset.crashes-- > 0)) return postMessage.call(this, message, ...rest);
    this.terminate();
    setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" })));
  };
}`;

test("a worker that crashes is replaced, and a game that keeps failing waits", async (t) => {
  const { page } = await openApp(t, { script: CRASHING });
  await glance(page);
  await page.evaluate(() => document.body.setAttribute("data-crashes", "1"));
  await drop(page, "one.pgn", pgn({ White: "Anna" }, SCHOLARS_MATE));
  await told(page, "The engine stopped, and was started again");
  await page.waitForSelector(".graph");

  await page.evaluate(() => document.body.setAttribute("data-crashes", "2"));
  await drop(page, "two.pgn", pgn({ White: "Boris" }, SCHOLARS_MATE));
  await see(page, "Boris – Black could not be reviewed");
  await button(page, "Try again").click();
  await page.waitForSelector(".graph");
});

test("it installs, takes an update when asked, and works offline", async (t) => {
  const { page, site } = await openApp(t, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await drop(page, "review.html", reportOf(TWO_GAMES));

  site.edit = (name, text) =>
    name === "sw.js"
      ? text.replace(/(url:"index.html",revision:")/, "$1next")
      : text.replace("<body>", '<body class="next">');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await button(page, "Update").click();
  await page.waitForSelector("body.next");
  await hasGames(page, "2 games");

  site.close();
  await page.reload();
  await link(page, "Analyse").click();
  await typeMove(page, "e4");
  await page.waitForSelector(".score");
});
