// Drives the app and the report in Chromium, which CHROMIUM names.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { type Site, serve } from "./site";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };
/** Every wait is for something that must come, so this only ends a test that has failed. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

const folder = mkdtempSync(join(tmpdir(), "tessera-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A fresh profile. The test fails if a page throws, or asks for anything that the test does not serve. */
async function newPage(
  t: TestContext,
  options: BrowserContextOptions,
  isAllowed: (url: string) => boolean,
): Promise<Page> {
  const context = await browser.newContext({
    ...DESKTOP,
    serviceWorkers: "block",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const complaints: string[] = [];
  context.on("weberror", (error) => complaints.push(String(error.error().stack)));
  context.on("request", (request) => isAllowed(request.url()) || complaints.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return context.newPage();
}

/** Some notices go away by themselves, so a slow machine could miss them. This keeps their text. */
const NOTICE_LOG = `window.told = new Set();
new MutationObserver(() => {
  for (const notice of document.querySelectorAll(".notice")) told.add(notice.textContent);
}).observe(document, { childList: true, characterData: true, subtree: true })`;

/** Waits for a notice that holds `text`, dismisses it, and returns all that it said. */
export async function told(page: Page, text: string): Promise<string> {
  const found = await page.waitForFunction((text) => {
    const { told } = window as unknown as { told: Set<string> };
    const said = [...told].find((notice) => notice.includes(text));
    if (!said) return;
    told.delete(said);
    for (const notice of document.querySelectorAll(".notice")) {
      if (notice.textContent === said) notice.querySelector<HTMLElement>(".tool")?.click();
    }
    return said;
  }, text);
  return String(await found.jsonValue());
}

interface AppOptions extends BrowserContextOptions {
  /** Runs in each page before the app does. */
  script?: string;
  hash?: string;
}

export async function openApp(
  t: TestContext,
  { script, hash = "", ...options }: AppOptions = {},
): Promise<{ page: Page; site: Site }> {
  const site = await serve();
  t.after(site.close);
  const page = await newPage(t, options, (url) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(url));
  await page.context().addInitScript(NOTICE_LOG);
  if (script) await page.context().addInitScript(script);
  await page.goto(site.url + hash);
  await page.waitForSelector("h1");
  return { page, site };
}

export async function openReport(
  t: TestContext,
  html: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const path = join(folder, "review.html");
  writeFileSync(path, html);
  const { href } = pathToFileURL(path);
  const page = await newPage(t, options, (url) => url === href || url.startsWith("blob:"));
  await page.goto(href);
  await page.waitForSelector("h1");
  return page;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const tab = (page: Page, name: string) => page.locator(".tabs a", { hasText: name }).click();

/** Drops a file on the page, and returns what the app says of it. */
export async function drop(page: Page, name: string, content: string | Buffer): Promise<string> {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(content).toString("base64")],
  );
  return told(page, name);
}

/** Makes reviews quick: 10,000 nodes a position. */
export async function glance(page: Page): Promise<void> {
  await tab(page, "Settings");
  await page.getByLabel("Glance").check();
  await tab(page, "Review");
}

export async function downloaded(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Waits until the browser has saved all that the page has written. */
export async function saved(page: Page): Promise<void> {
  await page.waitForFunction(() => document.documentElement.dataset.saved !== "false");
}

export async function fenOf(page: Page): Promise<string> {
  return String(await page.getAttribute("[data-fen]", "data-fen"));
}

/** Waits for a board whose FEN holds `part`, and for its pieces to have slid there. */
export async function boardShows(page: Page, part: string): Promise<void> {
  await page.waitForSelector(`[data-fen*="${part}"]`);
  await piecesSettle(page);
}

export async function piecesSettle(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const board = document.querySelector<HTMLElement>("[data-fen]");
    const wanted = String(board?.dataset.fen)
      .split(" ")[0]
      .replaceAll("/", "")
      .replace(/\d/g, (gap) => ".".repeat(Number(gap)));
    const drawn = Array(64).fill(".");
    for (const {
      dataset: { piece = "", square = "" },
    } of board?.querySelectorAll<SVGElement>("[data-piece]") ?? []) {
      drawn[8 * (8 - Number(square[1])) + square.charCodeAt(0) - 97] =
        piece[0] === "w" ? piece[1].toUpperCase() : piece[1];
    }
    return drawn.join("") === wanted;
  });
}

export const square = (page: Page, name: string) => page.locator(`rect[data-square="${name}"]`);

export async function clickMove(page: Page, from: string, to: string): Promise<void> {
  await page.waitForSelector('[data-movable="true"]');
  await piecesSettle(page);
  await square(page, from).click();
  await square(page, to).click();
}

export async function typeMove(page: Page, move: string): Promise<void> {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}
