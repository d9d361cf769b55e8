/** Starting the module. wasm-bindgen's JavaScript serves one instance, so each thread has only one. */

import * as binding from "#binding";
import * as host from "./host.js";

/** The calls that may pause. */
export type Entry = "serveRequest" | "serveUci";
export type Exports = Record<Entry, () => number> & { memory: WebAssembly.Memory; __wbindgen_start(): void };
/** Runs one of them to its end. */
export type Runner = (entry: Entry) => number | Promise<number>;

export async function link(module: WebAssembly.Module, pause: unknown): Promise<Exports> {
  const imports = { "./tessera_bg.js": binding, "#host": { ...host, pause } };
  return (await WebAssembly.instantiate(module, imports as unknown as WebAssembly.Imports))
    .exports as Exports;
}

export function start(exports: Exports): Exports {
  binding.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
  return exports;
}

export async function instantiate(module: WebAssembly.Module, pause: unknown): Promise<Exports> {
  return start(await link(module, pause));
}
