/** Fetching WebAssembly, in a page or a worker. */

/** The two modules lie in one folder. */
export function siblings(wasm: URL) {
  return { wasmUrl: wasm.href, asyncifyUrl: new URL("tessera-asyncify.wasm", wasm).href };
}

export async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming insists on a type that some servers do not give.
  const isWasm = response.headers.get("Content-Type") === "application/wasm";
  return isWasm ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
