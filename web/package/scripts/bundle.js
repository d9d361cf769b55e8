/** Writes the package's scripts and manifest: bundle.js BINDING_SCRIPT FOLDER. */

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const [binding, folder] = process.argv.slice(2);
if (!binding || !folder) throw new Error("usage: bundle.js BINDING_SCRIPT FOLDER");
const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {import("esbuild").BuildOptions[]} */
const scripts = [
  { entryPoints: { index: "src/index.ts" }, platform: "browser", format: "esm" },
  // A classic script, as `new Worker(url)` expects.
  { entryPoints: { tessera: "src/worker/browser.ts" }, platform: "browser", format: "iife" },
  {
    entryPoints: { node: "src/index.ts", "node-worker": "src/worker/node.ts", cli: "src/cli.ts" },
    platform: "node",
    format: "esm",
  },
];
const alias = { "#binding": binding, "#host": "./src/module/host.ts" };
for (const script of scripts) {
  await build({ ...script, absWorkingDir: root, outdir: folder, bundle: true, target: "es2022", alias });
}

const { devDependencies, imports, scripts: _, ...published } = manifest;
await writeFile(join(folder, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
