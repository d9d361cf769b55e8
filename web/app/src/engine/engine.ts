// The way to the engine. Nothing is loaded until a screen asks for it.

import { signal } from "@preact/signals";
import { Engine, type Game, Rules, type Step, TesseraError } from "tessera-chess";
import { notify } from "../shell/notices";
import { messageOf } from "../ui/words";

const rules = signal<{ value?: Rules; error?: string }>({});
let isLoadingRules = false;

/** The rules, once they are loaded. Whoever asks while drawing is drawn again then. */
export function loadedRules(): { value?: Rules; error?: string } {
  if (!isLoadingRules) {
    isLoadingRules = true;
    Rules.load().then(
      (value) => {
        rules.value = { value };
      },
      (error) => {
        rules.value = { error: messageOf(error) };
      },
    );
  }
  return rules.value;
}

/** An engine that is replaced if its worker dies. */
export class EngineSlot {
  #engine: Promise<Engine> | undefined;

  /** Does `job`, and does it once more on a new engine if the first dies under it. */
  async run<T>(job: (engine: Engine) => Promise<T>, isRetry = false): Promise<T> {
    this.#engine ??= Engine.open();
    const opening = this.#engine;
    try {
      return await job(await opening);
    } catch (error) {
      if (!(error instanceof TesseraError && error.kind === "failed")) throw error;
      if (this.#engine === opening) this.close();
      if (isRetry) throw error;
      notify({ subject: "engine", text: "The engine stopped, and was started again. Nothing was lost." });
      return this.run(job, true);
    }
  }

  close(): void {
    this.#engine?.then((engine) => engine.close()).catch(() => {});
    this.#engine = undefined;
  }
}

/** For the board on screen. Reviews have their own. */
export const boardEngine = new EngineSlot();

/** The position after `steps`, with its history, which starts anew after a null move. */
export function gameAfter(fen: string, steps: readonly Step[], chess960: boolean): Game {
  const pass = steps.findLastIndex(({ from }) => from === null);
  return { fen: steps[pass]?.fen ?? fen, moves: steps.slice(pass + 1).map(({ san }) => san), chess960 };
}
