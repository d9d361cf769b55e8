import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkEngine, checkUci, engineChecks, uciChecks } from "./checks.js";
import {
  archive,
  benchCount,
  checkout,
  examples,
  LAST_LINES,
  native,
  nativeAnswers,
  project,
  run,
  tessera,
  version,
  write,
} from "./support.js";

const context = { tessera, expected: nativeAnswers() };
const command = join(project, "node_modules/.bin/tessera");

for (const name of Object.keys(engineChecks)) test(name, () => checkEngine(name, context));
for (const name of Object.keys(uciChecks))
  test(name, async () => checkUci(name, await tessera.openUci(), context));

test("the archive is under 11 MB, and has the native program's version", () => {
  assert.ok(statSync(archive).size <= 11e6);
  assert.deepEqual(
    [run(command, ["--version"]), native(["--version"])],
    Array(2).fill(`tessera ${version}\n`),
  );
});

test("the whole bench has the native count", () => {
  assert.equal(benchCount(run(command, ["bench"])), benchCount(native(["bench"])));
});

test("the command answers a dialogue as the native program does", () => {
  const steady = (output) =>
    output.split("\n").filter((line) => !/^(option|id|info (?!string error))/.test(line));
  const input = readFileSync(join(checkout, "uci-scripts/mate.uci"), "utf8");
  const answers = steady(native([], input));
  assert.ok(answers.some((line) => line.startsWith("bestmove")));
  assert.deepEqual(steady(run(command, [], { input: `\ufeff${input.replaceAll("\n", "\r\n")}` })), answers);
});

test("the end of the input stops an endless search, and a refused argument fails", () => {
  assert.match(run("sh", ["-c", `(echo go infinite; sleep 1) | "${command}"`]), /^bestmove [a-h]/m);
  const { status, stdout } = spawnSync(command, ["position", "fen", "8/8"], { encoding: "utf8" });
  assert.deepEqual([status, stdout.startsWith("info string error")], [1, true]);
});

test("a slow reader loses no line, and one that leaves ends the command quietly", () => {
  const flood = `yes uci | head -n 500 | "${command}"`;
  assert.equal(run("sh", ["-c", `${flood} | (sleep 2; grep -c uciok)`]), "500\n");
  const { stdout, stderr } = spawnSync("sh", ["-c", `${flood} | head -n 1`], { encoding: "utf8" });
  assert.deepEqual([stdout.startsWith("id name"), stderr], [true, ""]);
});

test("an idle engine lets the process end, and a closed one gives its memory back", () => {
  const script = `
    import { Engine } from "tessera-chess";
    await Engine.open();
    const large = await Engine.open({ hash: 512 });
    const before = process.memoryUsage.rss();
    await large.close();
    console.log((before - process.memoryUsage.rss()) / 2 ** 20);`;
  assert.ok(Number(run("node", ["--input-type=module", "--eval", script])) > 400);
});

test("the examples run, and pass the type checker", () => {
  for (const [index, example] of examples("js").slice(0, 2).entries()) {
    write(`example${index}.js`, example);
    write(`typed${index}.ts`, example);
    assert.match(run("node", [`example${index}.js`]), LAST_LINES[index]);
  }
  const tsc = join(checkout, "web/package/node_modules/.bin/tsc");
  run(tsc, ["--noEmit", "--strict", "--module", "nodenext", "typed0.ts", "typed1.ts"]);
  assert.match(run("sh", ["-ec", examples("sh")[0]]), /\d+ nodes \d+ nps$.*^bestmove [a-h]/ms);
});
