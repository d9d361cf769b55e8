// How soon the first screen shows: on a first visit, and with 1,000 stored games. `npm run bench` runs it.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { reportOf, reviewsIn, SEASON } from "./games";
import { serve } from "./site";

const GAMES = 1000;
const RUNS = 5;
const SETTLING_MS = 2000;

/** Notes the time of the frame in which the screen's content is first drawn. */
const STOPWATCH = `new MutationObserver((_, observer) => {
  if (!document.querySelector(".welcome, .tiles")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { document.body.dataset.shown = performance.now(); }));
}).observe(document, { childList: true, subtree: true })`;

/** The samples over and over, as distinct games and positions of 25 months. */
function backup(): Buffer {
  const reviews = reviewsIn(reportOf(SEASON));
  const records = Array.from({ length: GAMES }, (_, index) => {
    const { summary, detail } = structuredClone(reviews[index % reviews.length]);
    const [key, month] = [String(index), new Date(Date.UTC(2023, index / 40, 15)).toISOString().slice(0, 7)];
    for (const fault of summary.sides.flatMap(({ faults }) => faults)) fault.position += key;
    const value = {
      summary: { ...summary, id: key, month, date: `${month.replace("-", ".")}.15` },
      added: index,
      isSample: false,
    };
    return [
      { shelf: "games", key, value },
      { shelf: "details", key, value: detail },
    ];
  }).flat();
  return Buffer.from(
    [{ format: "tessera-app", version: 1, records: records.length }, ...records]
      .map((line) => JSON.stringify(line))
      .join("\n"),
  );
}

const site = await serve();
const folder = mkdtempSync(join(tmpdir(), "tessera-"));

/** Starts the browser anew, so that nothing is in its memory. */
async function open(profile: string) {
  const context = await chromium.launchPersistentContext(join(folder, profile), {
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  context.setDefaultTimeout(0);
  await context.addInitScript(STOPWATCH);
  const page = await context.newPage();
  // The browser's own start is not the app's.
  await page.goto(`${site.url}licences/INDEX.txt`);
  await page.waitForTimeout(SETTLING_MS);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Performance.enable");
  const cpuTime = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "ProcessTime")?.value);
  };
  await page.goto(site.url, { waitUntil: "commit" });
  const shown = Number(await page.getAttribute("[data-shown]", "data-shown"));
  return { page, shown, cpu: await cpuTime() };
}

async function measure(name: string, profileOf: (run: number) => string): Promise<void> {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const { page, ...times } = await open(profileOf(run));
    runs.push(times);
    await page.context().close();
  }
  const median = (times: number[]) => Math.round(times.sort((first, second) => first - second)[RUNS >> 1]);
  console.log(
    `${name}: shown after ${median(runs.map(({ shown }) => shown))} ms; the page's process used ${median(runs.map(({ cpu }) => cpu))} ms of CPU`,
  );
}

await measure("First visit", (run) => `new ${run}`);
const { page } = await open("full");
await page.getByLabel("File").check();
await page.setInputFiles("input[type=file]", {
  name: "backup",
  mimeType: "text/plain",
  buffer: gzipSync(backup()),
});
await page.getByText("restored").waitFor();
await page.context().close();
await measure(`${GAMES} stored games`, () => "full");
site.close();
rmSync(folder, { recursive: true });
