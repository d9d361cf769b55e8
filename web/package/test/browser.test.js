import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { build, createServer } from "vite";
import { launchers, PATIENCE_MS, serveProject, visit, writePage } from "./browsers.js";
import { engineChecks, uciChecks } from "./checks.js";
import { examples, LAST_LINES, nativeAnswers, project, write } from "./support.js";

const expected = nativeAnswers();
const [site, cdn] = [await serveProject(), await serveProject({ ".wasm": "application/wasm" })];
const INDEX = "/node_modules/tessera-chess/index.js";

const [analysis, review, plainUci] = examples("js");
writePage("uci.html", plainUci);
write("index.html", '<!doctype html><script type="module" src="main.js"></script>');
write("analysis.js", analysis);
write("review.js", review);
write("main.js", 'await import("./analysis.js"); await import("./review.js");');
const vite = { root: project, logLevel: "error" };
await build({ ...vite, base: "/dist/" });
const development = await (await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } })).listen();
after(() => development.close());

for (const [browserName, launch] of Object.entries(launchers)) {
  describe(browserName, { timeout: PATIENCE_MS }, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch();
      page = await visit(browser, `${site}/blank.html`);
    });
    after(() => browser.close());

    async function checkEngine(name, index, expected) {
      const [checks, tessera] = await Promise.all([import("/checks.js"), import(index)]);
      await checks.checkEngine(name, { tessera, expected });
    }
    for (const name of Object.keys(engineChecks)) {
      test(name, () => page.evaluate(checkEngine, name, INDEX, expected));
    }
    test("the package works from another origin", () =>
      page.evaluate(checkEngine, Object.keys(engineChecks)[0], cdn + INDEX, expected));

    async function checkUci(name, script, expected) {
      await (await import("/checks.js")).checkUci(name, new Worker(script), { expected });
    }
    for (const script of ["tessera.js", "without-jspi.js"]) {
      for (const name of Object.keys(uciChecks)) {
        test(`${script}: ${name}`, () => page.evaluate(checkUci, name, `engine/${script}`, expected));
      }
    }

    test("a worker whose module is missing says so", async () => {
      const firstLine = async () => {
        const { send, until } = (await import("/checks.js")).client(
          new Worker("engine/tessera.js#absent.wasm"),
        );
        send("uci");
        return (await until(/./))[0];
      };
      assert.match(await page.evaluate(firstLine), /^info string error: cannot load .*absent\.wasm: .*404/);
    });

    async function logs(url, lastLine) {
      let logged;
      const page = await visit(browser, url, (page) => {
        logged = new Promise((resolve, reject) => {
          page.on("console", (message) => lastLine.test(message.text()) && resolve()).on("pageerror", reject);
        });
      });
      await logged.finally(() => page.close());
    }
    test("the example of UCI runs in a plain page", () => logs(`${site}/uci.html`, LAST_LINES[2]));
    test("the examples run in a site that Vite has built", () =>
      logs(`${site}/dist/index.html`, LAST_LINES[1]));
    test("the examples run on Vite's own server", () =>
      logs(development.resolvedUrls.local[0], LAST_LINES[1]));
  });
}
