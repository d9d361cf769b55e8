// Chromium and Firefox, found on PATH unless CHROMIUM and FIREFOX name them, and a server with no special headers.

import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";
import { installed, project, run, write } from "./support.js";

const find = (names) => run("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")]).trim();
/** Every wait is for something that must come, so this only ends a test that has failed. */
export const PATIENCE_MS = 600_000;
const patient = { timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS };

export const launchers = {
  Chromium: () => {
    const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    return puppeteer.launch({ ...patient, executablePath: process.env.CHROMIUM ?? find(["chromium"]), args });
  },
  Firefox: () => {
    const executablePath = process.env.FIREFOX ?? find(["firefox-esr", "firefox"]);
    return puppeteer.launch({ ...patient, browser: "firefox", executablePath });
  },
};

/** Serves the project, and returns its address. Like many servers, it does not know the type of a .wasm file. */
export async function serveProject(types = {}) {
  const known = { ".html": "text/html", ".js": "text/javascript", ...types };
  const server = createServer(async (request, response) => {
    const path = join(project, new URL(request.url, "http://localhost").pathname);
    const body = await readFile(path).catch(() => undefined);
    const type = known[extname(path)] ?? "application/octet-stream";
    response
      .writeHead(body ? 200 : 404, { "Content-Type": type, "Access-Control-Allow-Origin": "*" })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}`;
}

export function writePage(name, script = "") {
  write(name, `<!doctype html><link rel="icon" href="data:,"><script type="module">${script}</script>`);
}

export async function visit(browser, url, listen = () => {}) {
  const page = await browser.newPage();
  listen(page);
  await page.goto(url, { timeout: PATIENCE_MS });
  return page;
}

writePage("blank.html");
cpSync(new URL("checks.js", import.meta.url), join(project, "checks.js"));
for (const name of ["tessera.js", "tessera.wasm", "tessera-asyncify.wasm"]) {
  cpSync(join(installed, name), join(project, "engine", name));
}
write("engine/without-jspi.js", 'delete WebAssembly.Suspending; importScripts("tessera.js");');
