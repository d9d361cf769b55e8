import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import {
  boardShows,
  button,
  clickMove,
  downloaded,
  fenOf,
  glance,
  openApp,
  saved,
  see,
  tab,
  typeMove,
} from "./browser";

async function setUp(t: TestContext, ...choices: string[]) {
  const { page, site } = await openApp(t);
  await page.clock.install();
  await glance(page);
  await tab(page, "Play");
  await page.getByLabel("takes a person's time").uncheck();
  for (const choice of choices) {
    if (choice.includes("/")) await page.getByLabel("Start from a position").fill(choice);
    else await page.getByLabel(choice, { exact: true }).check();
  }
  await button(page, "Start the game").click();
  return { page, site };
}

const turnsAre = (page: Page, count: number) =>
  page.waitForFunction((count) => document.querySelectorAll(".move-list .move").length === count, count);

async function fromMenu(page: Page, action: string): Promise<void> {
  await button(page, "More").click();
  await button(page, action).click();
}

test("a game has hints and take-backs, resumes, moves between tabs, and is reviewed with one tap", async (t) => {
  const { page, site } = await setUp(t);
  await clickMove(page, "e2", "e4");
  await turnsAre(page, 2);
  await button(page, "Undo").click();
  await turnsAre(page, 0);
  await typeMove(page, "d4");
  await turnsAre(page, 2);
  await button(page, "Hint").click();
  await page.waitForSelector(".arrow.good", { state: "attached" });
  const fen = await fenOf(page);
  await saved(page);

  const second = await page.context().newPage();
  await second.goto(`${site.url}#tab=play`);
  await boardShows(second, fen);
  await see(page, "open in another tab");
  await typeMove(second, "a3");
  await turnsAre(second, 4);
  await saved(second);
  await button(page, "Continue here").click();
  await turnsAre(page, 4);

  await fromMenu(page, "Resign");
  await see(page, "You lost.");
  await button(page, "Review the game").click();
  await page.waitForSelector(".graph");
  assert.equal(await page.innerText("h1"), "You – tessera 1200");
});

test("a blunder is warned of, and can be taken back or played", async (t) => {
  const { page } = await setUp(t, "Warn me before a blunder", "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 30");
  await clickMove(page, "a1", "a7");
  await see(page, "Ra7 allows mate in 1");
  await button(page, "Take it back").click();
  await clickMove(page, "a1", "a6");
  await button(page, "Play it anyway").click();
  await see(page, "You lost.");
});

test("the clock waits while the game is left, and its flag ends the game", async (t) => {
  const { page } = await setUp(t, "Chess960", "Black", "3+2");
  await turnsAre(page, 1);
  await typeMove(page, "a6");
  await turnsAre(page, 3);
  await tab(page, "Settings");
  await see(page, "Your data");
  await page.clock.fastForward("30:00");
  await tab(page, "Play");
  await see(page, "Your move.");
  await page.clock.fastForward("03:05");
  await see(page, "Black ran out of time.");
  await button(page, "More").click();
  assert.match(
    (await downloaded(page, "Save as PGN")).toString(),
    /(?=.*\[FEN )(?=.*TimeControl "180\+2").*%clk 0:03:00.*1-0/s,
  );
});

test("an opponent that takes a person's time does not answer at once", async (t) => {
  const { page } = await setUp(
    t,
    "The opponent takes a person's time",
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 18",
  );
  await page.waitForSelector('[data-movable="true"]');
  // Notes how long the engine says that a person would think.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      this.addEventListener("message", ({ data }) => {
        const time = String(data).match(/"thinkingTime":([\d.]+)/)?.[1];
        if (time) document.body.dataset.thinking = time;
      });
      postMessage.call(this, message);
    };
  });
  await page.clock.pauseAt(Date.now() + 600_000);
  await typeMove(page, "h3");
  const thinking = Number(await page.getAttribute("[data-thinking]", "data-thinking"));
  await page.clock.runFor(Math.max(0, Math.floor(thinking) - 1));
  assert.match(await page.innerText(".status"), /tessera is thinking/);
  await page.clock.runFor(400);
  await turnsAre(page, 2);
});

test("Dice Chess is played a die at a time, and keeps its dice through a reload", async (t) => {
  const { page } = await setUp(t, "Dice Chess", "k7/pp6/8/8/8/8/PPP5/KNBRQ3 w - - 0 1");
  await see(page, "Your dice:");
  const dice = await page.innerText(".status");
  await saved(page);
  await page.reload();
  await see(page, dice);
  await page.clock.resume();
  // Hints at full strength take the king before long.
  while (!/You won|You lost/.test(await page.innerText(".status"))) {
    await see(page, /Your dice:|You won|You lost/);
    if (!(await button(page, "Hint").isEnabled())) continue;
    await button(page, "Hint").click();
    const [from, to] = (await page.getByText(/Hint: \w\d to/).innerText()).match(/[a-h]\d/g) ?? [];
    await clickMove(page, String(from), to);
    if (await button(page, "queen").isVisible()) await button(page, "queen").click();
  }
  await see(page, "The king is taken.");
  await button(page, "More").click();
  assert.match((await downloaded(page, "Save as PGN")).toString(), /Dice Chess.*\{ 1\. [PNBRQK]{3} /s);
});
