import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  boardShows,
  button,
  clickMove,
  drop,
  glance,
  link,
  openApp,
  saved,
  see,
  tab,
  typeMove,
} from "./browser";
import { pgn, reportOf, reviewsIn, SCHOLARS_MATE } from "./games";

const report = reportOf(pgn({ White: "Anna", Black: "Kim" }, SCHOLARS_MATE), "--player=Kim");
const [{ summary, detail }] = reviewsIn(report);
const [{ answers }] = detail.exercises;
// With one answer listed, any other move is the engine's to judge.
answers.splice(1);
const narrowed = report.replace(
  /(class="detail">)[^<]+(<\/script>\s*<template)/,
  `$1${gzipSync(JSON.stringify(detail)).toString("base64")}$2`,
);
assert.notEqual(narrowed, report);

async function begin(t: TestContext) {
  const { page } = await openApp(t);
  await page.clock.install();
  await glance(page);
  await drop(page, "review.html", narrowed);
  await page.waitForSelector("[data-fen]");
  await tab(page, "Review");
  await link(page, /0 exercises due · 1 new/).click();
  await see(page, "Black to move");
  return page;
}

test("a bad move is refuted, hints come in steps, and a missed exercise returns", async (t) => {
  const page = await begin(t);
  assert.equal(await page.locator(".arrow, .hinted").count(), 0);
  assert.ok(!(await page.innerText("main")).includes(summary.sides[1].faults[0].best.san));

  await clickMove(page, "a7", "a6");
  await see(page, "allows mate in 1");
  await button(page, "4. Qxf7#").click();
  await boardShows(page, "r1bqkbnr/1ppp1Qpp/p1n5");
  await button(page, "Try again").click();
  for (const [hint, marks] of [
    ["What went wrong", 0],
    ["blue square", 1],
    ["the arrow", 2],
  ] as const) {
    await button(page, "Hint").click();
    await see(page, hint);
    assert.equal(await page.locator(".arrow, .hinted").count(), marks);
  }
  await typeMove(page, answers[0].step.san);
  await see(page, `${answers[0].step.san} is right`);
  await button(page, "Continue").click();
  await see(page, "0 of 1 exercise solved");

  await saved(page);
  await page.clock.fastForward("05:00");
  await tab(page, "Review");
  await page.reload();
  await link(page, /1 exercise due/).click();
  await page.waitForSelector("[data-fen]");
  await button(page, "Solution").click();
  await see(page, "The solution");
});

test("the engine accepts a good move that the exercise does not list, and it stays away for days", async (t) => {
  const page = await begin(t);
  const other = ["Qe7", "g6", "Qf6"].find((san) => san !== answers[0].step.san) ?? "";
  await typeMove(page, "Ke5");
  await page.getByRole("alert").waitFor();
  await typeMove(page, other);
  await see(page, `${other} is good too`);
  await tab(page, "Drill");
  await see(page, /comes back in \d+ days/);
  for (const set of [summary.sides[1].faults[0].topic, "Bishop's Opening", "Anna – Kim"]) {
    await link(page, new RegExp(set)).click();
    await see(page, "Exercise 1 of 1");
    await link(page, "All exercises").click();
  }
});
