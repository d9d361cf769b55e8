// The figures in docs/packages.md, for the built package. TESSERA names a native release build to compare with.

import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchers, serveProject, visit } from "./browsers.js";
import { client } from "./checks.js";
import { archive, installed, nativeProgram, tessera } from "./support.js";

const ROUNDS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const nativeSpeed = () =>
  Number(/(\d+) nps/.exec(execFileSync(nativeProgram, ["bench"], { encoding: "utf8" }))[1]);

/** It runs in pages too, so it uses only its arguments. Times are in milliseconds. */
async function measure(client, open) {
  const opened = performance.now();
  const worker = await open();
  const { send, until } = client(worker);
  send("uci", "isready");
  await until(/^readyok/);
  const ready = performance.now() - opened;
  let stop = 0;
  for (let round = 0; round < 10; round++) {
    send("go infinite");
    await new Promise((resolve) => setTimeout(resolve, 100 + 3 * round));
    const asked = performance.now();
    send("stop");
    await until(/^bestmove/);
    stop = Math.max(stop, performance.now() - asked);
  }
  send("bench");
  const speed = Number(/(\d+) nps/.exec((await until(/ nps$/)).at(-1))[1]);
  worker.terminate();
  return { ready, stop, speed };
}

async function report(name, measureOnce) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push({ ...(await measureOnce()), native: nativeSpeed() });
  const ratio = median(rounds.map(({ speed, native }) => speed / native)).toFixed(2);
  const [ready, stop] = ["ready", "stop"].map((key) =>
    Math.max(...rounds.map((round) => round[key])).toFixed(0),
  );
  console.log(`${name}: ${ratio} of native speed; at worst, ready in ${ready} ms and stopped in ${stop} ms`);
}

process.env.TESSERA_CPU = "avx2";
for (const name of ["tessera.wasm", "tessera-asyncify.wasm"]) {
  const bytes = readFileSync(join(installed, name));
  console.log(`${name}: ${bytes.length} bytes, ${gzipSync(bytes).length} gzipped`);
}
console.log(`the archive: ${statSync(archive).size} bytes`);

await report("Node", () => measure(client, tessera.openUci));
const site = await serveProject({ ".wasm": "application/wasm" });
for (const [name, launch] of Object.entries(launchers)) {
  const browser = await launch();
  const page = await visit(browser, `${site}/blank.html`);
  for (const script of ["tessera.js", "without-jspi.js"]) {
    const call = `(${measure})(${client}, () => new Worker("engine/${script}"))`;
    await report(`${name}, ${script}`, () => page.evaluate(call));
  }
  await browser.close();
}
