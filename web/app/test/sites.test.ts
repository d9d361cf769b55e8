// Fetching from Lichess and Chess.com, against a mock that follows their documents.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, glance, openApp, see } from "./browser";
import { pgn } from "./games";

const game = (round: number) =>
  pgn({ White: "Kim_R", Black: `Rival${round}`, Round: String(round) }, "1. f3 e5 2. g4 Qh4# 0-1");
const line = (round: number) =>
  `${JSON.stringify({ id: `id${round}`, variant: "standard", pgn: game(round) })}\n`;

async function fetchAs(page: Page, user: string): Promise<void> {
  await page.getByLabel("user name").fill(user);
  await button(page, "Fetch and review").click();
}

test("Lichess: errors, a pause when asked, and an answer that breaks off", async (t) => {
  const { page, site } = await openApp(t);
  await page.clock.install();
  await glance(page);
  const asked: string[] = [];
  site.mock = ({ url = "", headers }, response) => {
    asked.push(url);
    assert.equal(headers.accept, "application/x-ndjson");
    if (url.includes("/nobody?")) return response.writeHead(404).end();
    if (url.includes("/busy?")) return response.writeHead(503).end();
    if (url.includes("/idle?")) return response.end();
    if (asked.length === 4) return response.writeHead(429).end();
    response.write(line(1).slice(0, 30));
    response.end(line(1).slice(30) + line(2) + line(3).slice(0, 40));
  };
  await fetchAs(page, "a b");
  await see(page, "only letters, digits");
  await fetchAs(page, "nobody");
  await see(page, "Lichess has no player named “nobody”.");
  await fetchAs(page, "busy");
  await see(page, "error 503");
  await fetchAs(page, "idle");
  await see(page, "no finished games");

  await page.clock.pauseAt(Date.now() + 600_000);
  await fetchAs(page, " @kim_r ");
  await see(page, "asks for a pause of 60 seconds");
  await page.clock.fastForward(59_000);
  assert.equal(asked.length, 4);
  await page.clock.resume();
  await see(page, "broke off its answer");
  await page.getByRole("status").getByText("2 games").waitFor();
  assert.equal(await page.getByLabel("Player").inputValue(), "*own");
  const { pathname, searchParams } = new URL(asked[4], site.url);
  assert.deepEqual(
    [pathname, searchParams.get("max"), searchParams.get("clocks")],
    ["/api/games/user/kim_r", "10", "true"],
  );
});

test("Chess.com: month by month from the latest, and only chess", async (t) => {
  const { page, site } = await openApp(t);
  await glance(page);
  const asked: string[] = [];
  site.mock = ({ url = "", headers }, response) => {
    asked.push(url.replace("/pub/player/kim_r/games/", ""));
    const month = Number(url.slice(-2));
    const archives = ["01", "02", "03", "04"].map(
      (number) => `http://${headers.host}/pub/player/kim_r/games/2024/${number}`,
    );
    const games = Array.from({ length: 7 }, (_, day) => ({
      pgn: game(10 * month + day),
      end_time: day,
      rules: day ? "chess" : "bughouse",
    }));
    if (month === 3) response.writeHead(404);
    response.end(JSON.stringify(month ? { games } : { archives }));
  };
  await page.getByLabel("Chess.com").check();
  await fetchAs(page, "Kim_R");
  await page.getByRole("status").getByText("10 games", { exact: true }).waitFor();
  assert.deepEqual(asked, ["archives", "2024/04", "2024/03", "2024/02"]);
  assert.match(await page.innerText(".games li"), /Rival46/);

  site.mock = (request) => request.destroy();
  await button(page, "Add games").click();
  await page.getByLabel("Chess.com", { exact: true }).check();
  await button(page, "Fetch and review").click();
  await see(page, "Chess.com could not be reached");
});
