// Installs the .tgz outside the checkout, as a user would. TESSERA names the native program to compare it with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
export const archive = join(checkout, `target/dist/tessera-chess-${version}.tgz`);
export const nativeProgram = process.env.TESSERA ?? join(checkout, "target/release/tessera");
export const project = mkdtempSync(join(tmpdir(), "tessera-user-"));
export const installed = join(project, "node_modules/tessera-chess");
process.on("exit", () => rmSync(project, { recursive: true, force: true }));

export const write = (name, text) => writeFileSync(join(project, name), text);

export function run(program, commandLine, options = {}) {
  return execFileSync(program, commandLine, {
    cwd: project,
    encoding: "utf8",
    maxBuffer: 1 << 26,
    ...options,
  });
}

export function native(commandLine, input) {
  return run(nativeProgram, commandLine, { input });
}

export const benchCount = (output) => Number(/^(\d+) nodes \d+ nps$/m.exec(output)[1]);

/** The examples of the documentation that are in this language. */
export function examples(language) {
  const page = readFileSync(join(checkout, "docs/packages.md"), "utf8");
  return [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
}

/** What the last line of each JavaScript example's output must match. */
export const LAST_LINES = [
  /^Level 1200 plays [a-hKQN]/m,
  /^Dice Chess: \w{4} \w{4} \w{4}$/m,
  /^bestmove [a-h]/m,
];

write("package.json", JSON.stringify({ type: "module" }));
run("npm", ["install", "--offline", "--no-audit", "--no-fund", archive]);
write("reexport.js", 'export * from "tessera-chess";');
export const tessera = await import(pathToFileURL(join(project, "reexport.js")).href);

/** The native program's answers to the searches in checks.js. */
export function nativeAnswers() {
  const lines = native(["position startpos moves d2d4", "go nodes 150000"]).match(/(?<= pv ).*/g);
  return { line: lines.at(-1), bench: benchCount(native(["bench 9"])) };
}
