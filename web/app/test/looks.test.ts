// Every screen, at each size and in light and dark: accessible, within the window, and made for fingers.
// The screenshots are left in screenshots/, to be looked at.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import {
  button,
  clickMove,
  DESKTOP,
  drop,
  link,
  openApp,
  PHONE,
  piecesSettle,
  SIDEWAYS,
  see,
  tab,
} from "./browser";
import { reportOf, SEASON } from "./games";
import { fromRoot } from "./site";

const MIN_TARGET = 44;
const report = reportOf(SEASON);

const SCREENS: Record<string, (page: Page) => Promise<unknown>> = {
  welcome: (page) => see(page, "Try sample games"),
  advice: (page) => drop(page, "review.html", report),
  async adding(page) {
    await button(page, "Add games").click();
  },
  async games(page) {
    await button(page, "Close").click();
    await link(page, "Games").click();
    await page.getByLabel("Order").waitFor();
  },
  async openings(page) {
    await link(page, "Openings").click();
    await button(page, /Show the moves after/)
      .first()
      .click();
  },
  async totals(page) {
    await link(page, "Totals").click();
    await page.waitForSelector("table");
  },
  async mistakes(page) {
    await link(page, "Mistakes").click();
    await page.waitForSelector(".topics");
  },
  async game(page) {
    await page.locator(".moment a").first().click();
    await page.waitForSelector(".line-name");
  },
  async analyse(page) {
    await page.locator(".stage").getByRole("link", { name: "Analyse" }).click();
    await page.waitForSelector(".score");
  },
  async drills(page) {
    await tab(page, "Drill");
    await see(page, "By theme");
  },
  async exercise(page) {
    await link(page, "Start").click();
    await button(page, "Solution").click();
  },
  async setup(page) {
    await link(page, "All exercises").click();
    await tab(page, "Play");
    await page.getByLabel("10+5").check();
    await page.getByLabel("takes a person's time").uncheck();
  },
  async play(page) {
    await button(page, "Start the game").click();
    await clickMove(page, "e2", "e4");
    await see(page, "tessera played");
  },
  async dice(page) {
    await button(page, "More").click();
    await page.getByRole("dialog").getByRole("link", { name: "New game" }).click();
    await page.getByLabel("Dice Chess").check();
    await button(page, "Start the game").click();
    await see(page, "Your dice");
  },
  async settings(page) {
    await tab(page, "Settings");
    await see(page, "Your data");
  },
};

/** The controls that a finger could miss. A box that lies in its label is as large as the label. */
const smallTargets = (page: Page) =>
  page.$$eval(
    "a, button, select, summary, input, textarea",
    (controls, least) =>
      controls
        .filter((control) => {
          const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
          return control.checkVisibility() && Math.round(Math.min(width, height)) < least;
        })
        .map(({ outerHTML }) => outerHTML.slice(0, 120)),
    MIN_TARGET,
  );

const violations = (page: Page) =>
  page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ["violations"],
    });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  });

const SETTINGS = [
  ["upright", PHONE, "light"],
  ["sideways", SIDEWAYS, "dark"],
  ["desktop", DESKTOP, "light"],
] as const;

for (const [size, device, colorScheme] of SETTINGS) {
  test(`every screen, ${size} and ${colorScheme}`, async (t) => {
    const { page } = await openApp(t, { ...device, colorScheme, script: axe.source });
    const faults: string[] = [];
    for (const [screen, reach] of Object.entries(SCREENS)) {
      await reach(page);
      if (await page.locator("[data-fen]").count()) await piecesSettle(page);
      const found = device === DESKTOP ? [] : await smallTargets(page);
      const [width, height] = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.querySelector(".stage") ? document.documentElement.scrollHeight : 0,
      ]);
      if (width > device.viewport.width || height > device.viewport.height)
        found.push(`it needs ${width} by ${height}`);
      await page.screenshot({ path: fromRoot(`web/app/screenshots/${size}-${screen}.png`) });
      found.push(...(await violations(page)));
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}
