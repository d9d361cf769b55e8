// The main path in Firefox, which FIREFOX names. Playwright drives only its own build of it, so this uses Puppeteer.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { pgn, SCHOLARS_MATE, zipOf } from "./games";
import { fromRoot, serve } from "./site";

test("a game is reviewed, drilled, analysed and played in Firefox", async (t) => {
  const site = await serve();
  t.after(site.close);
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    timeout: 0,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  await page.setViewport({ width: 1280, height: 800 });
  // Firefox's own log now and then has an "uncaught exception: undefined" that no page sees, so the page is asked.
  await page.evaluateOnNewDocument(`for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => sessionStorage.setItem("thrown", String(event.message ?? event.reason)));
  }`);

  const holding = (tag: string, text: string) => page.locator(`::-p-xpath(//${tag}[contains(., "${text}")])`);
  const see = (text: string) => holding("main", text).wait();
  const move = async (from: string, to: string) => {
    await page.waitForSelector('[data-movable="true"]');
    for (const square of [from, to]) await page.locator(`rect[data-square="${square}"]`).click();
  };

  await page.goto(`${site.url}#tab=settings`);
  await holding("label", "Glance").click();
  await holding("a", "Review").click();
  await holding("label", "Paste").click();
  await page.locator("textarea").fill(pgn({ White: "Anna", Black: "Kim" }, SCHOLARS_MATE));
  await holding("button", "Review").click();
  await holding("button", "first mistake").click();
  await see("allows mate in 1");
  await page.waitForSelector('[data-saved="true"]');
  await page.reload();
  await see("allows mate in 1");
  mkdirSync(fromRoot("web/app/screenshots"), { recursive: true });
  await page.screenshot({ path: `${fromRoot("web/app/screenshots/firefox")}.png` });

  await holding("main//a", "Drill").click();
  await see("Black to move");
  await move("g7", "g6");
  await holding("button", "Continue").wait();
  await holding("main//a", "Analyse").click();
  await page.waitForSelector(".score");
  await holding("a", "Play").click();
  await holding("label", "takes a person").click();
  await holding("button", "Start the game").click();
  await move("e2", "e4");
  await see("tessera played");

  const zip = await zipOf({ "game.pgn": pgn({ White: "Zipped" }, SCHOLARS_MATE) });
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "games.zip"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Array.from(zip));
  await see("Zipped");
  assert.equal(await page.evaluate(() => sessionStorage.getItem("thrown")), null);
});
