import { spawn } from "#platform";
import { loadProgram } from "./program.js";
import type { LoadOptions } from "./types/search.js";

/** The parts of a `Worker` that a UCI client uses. */
export interface UciWorker {
  onmessage: ((event: { data: string }) => void) | null;
  postMessage(line: string): void;
  terminate(): void;
}

/** As `new Worker("tessera.js")`, for code that is bundled or runs in Node, and so has no address for that file. */
export async function openUci(options: LoadOptions = {}): Promise<UciWorker> {
  const program = await loadProgram(options);
  const onMessage = (data: string) => worker.onmessage?.({ data });
  const link = spawn({ onMessage, onFailure: (failure) => onMessage(`info string error: ${failure}`) });
  const worker: UciWorker = {
    onmessage: null,
    postMessage: (line) => link.send(String(line)),
    terminate: () => void link.terminate(),
  };
  link.send({ program });
  return worker;
}
