/** The JavaScript that wasm-bindgen writes for web/binding. */
declare module "#binding" {
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
  export function askRules(request: string): string;
  export function runArguments(commands: string[]): boolean;
}
