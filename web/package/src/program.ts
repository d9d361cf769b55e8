/** Fetches and compiles the module once, however many engines use it. */

import { compile, locate } from "#platform";
import { messageOf, TesseraError } from "./error.js";
import type { Program } from "./protocol.js";
import type { LoadOptions } from "./types/search.js";

const programs = new Map<string, Promise<Program>>();

export async function loadProgram({ wasm }: LoadOptions): Promise<Program> {
  let url = String(wasm);
  try {
    const { wasmUrl, asyncifyUrl } = locate(wasm);
    url = wasmUrl;
    const program = programs.get(url) ?? compile(url).then((module) => ({ module, asyncifyUrl }));
    programs.set(url, program);
    return await program;
  } catch (cause) {
    // The next call tries again, as the network may be back.
    programs.delete(url);
    throw new TesseraError("failed", `cannot load ${url}: ${messageOf(cause)}`);
  }
}
