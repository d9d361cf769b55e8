#!/usr/bin/env node
/** The `tessera` command: UCI on stdin and stdout, or from the arguments. */

import { createInterface } from "node:readline";
import { version } from "../package.json";
import { messageOf } from "./error.js";
import { startWorker } from "./platform/node.js";
import { loadProgram } from "./program.js";

const HELP = `A UCI chess engine

With no arguments, tessera reads UCI commands from standard input. They may be arguments too:
  tessera bench
  tessera "position startpos moves e2e4" "go depth 12"

The native program has further commands, such as play and analyse.`;

function fail(cause: unknown): never {
  console.error(`error: ${messageOf(cause)}`);
  process.exit(1);
}

async function serve(commands: string[]): Promise<void> {
  const worker = startWorker({ writesStdout: true }).on("error", fail).on("exit", process.exit);
  worker.postMessage({ program: await loadProgram({}) });
  if (commands.length > 0) return worker.postMessage({ arguments: commands });
  createInterface({ input: process.stdin })
    .on("line", (line) => worker.postMessage(line))
    .on("close", () => worker.postMessage({ endOfInput: true }));
}

const commands = process.argv.slice(2);
if (["--version", "-V"].includes(commands[0] ?? "")) console.log(`tessera ${version}`);
else if (["--help", "-h", "help"].includes(commands[0] ?? "")) console.log(HELP);
else await serve(commands).catch(fail);
