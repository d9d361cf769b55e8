import { TesseraError } from "./error.js";
import { loadProgram } from "./program.js";
import { encodeRequest } from "./protocol.js";
import { type Call, Queue } from "./queue.js";
import type { Game, Position, Reading } from "./types/chess.js";
import type { DiceAnalysis, DiceMove, DiceTurn } from "./types/dice.js";
import type { Overview, Review, Summary } from "./types/review.js";
import type {
  Analysis,
  EngineOptions,
  Judgement,
  LevelMove,
  LevelOptions,
  Limits,
  ReviewOptions,
  SearchOptions,
  Stoppable,
} from "./types/search.js";

/**
 * An engine in a worker of its own. It answers in the order of the calls, so open several to use several cores.
 *
 * Bad input rejects with a {@link TesseraError}. A signal that aborts ends a search with its best lines so far,
 * and rejects any other call with the signal's reason.
 */
export class Engine {
  readonly #queue: Queue;

  private constructor(queue: Queue) {
    this.#queue = queue;
  }

  static async open(options: EngineOptions = {}): Promise<Engine> {
    const engine = new Engine(new Queue(await loadProgram(options)));
    try {
      await engine.#ask("open", { hash: options.hash, seed: options.seed });
      return engine;
    } catch (reason) {
      await engine.close();
      throw reason;
    }
  }

  /** The position after the game's moves. */
  async position(game: Game = {}): Promise<Position> {
    return this.#ask("position", { game });
  }

  /** Splits a file of PGN or EPD, in any encoding, into its games or positions. */
  async readGames(file: string | Uint8Array | ArrayBuffer): Promise<Reading> {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
    if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) {
      throw new TesseraError("input", "readGames takes text or bytes");
    }
    return this.#ask("readGames", {}, { file: new Uint8Array(bytes) });
  }

  /** The best lines after each depth. Without a limit, it goes on until the signal aborts or the loop is left. */
  async *analyse(game: Game, { signal, ...options }: SearchOptions = {}): AsyncGenerator<Analysis, void> {
    if (signal?.aborted) return;
    const unread: Analysis[] = [];
    let latest: Analysis | undefined;
    let wake = () => {};
    const onProgress = (analysis: Analysis) => {
      // The result often repeats the last report.
      if (analysis.nodes !== latest?.nodes) unread.push(analysis);
      latest = analysis;
      wake();
    };
    const stop = new AbortController();
    const abort = () => stop.abort();
    let isOver = false;
    const finish = () => {
      isOver = true;
      wake();
    };
    const asked = this.#ask<Analysis>("analyse", { game, options }, { signal: stop.signal, onProgress });
    const search = asked.then(onProgress);
    search.then(finish, finish);
    try {
      signal?.addEventListener("abort", abort);
      while (!stop.signal.aborted) {
        const analysis = unread.shift();
        if (analysis) yield analysis;
        else if (isOver) return await search;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      abort();
      signal?.removeEventListener("abort", abort);
    }
  }

  /** The best lines at the limit, or when the signal aborts. */
  async search(game: Game, options: SearchOptions): Promise<Analysis> {
    return this.#search("search", { game }, options);
  }

  /** The move that a person of that level might play. */
  async play(game: Game, options: LevelOptions): Promise<LevelMove> {
    return this.#ask("play", { game, options: options ?? {} }, { signal: options?.signal });
  }

  /** Whether the engine takes a draw that the side to move offers. */
  async acceptsDraw(game: Game): Promise<boolean> {
    return this.#ask("acceptsDraw", { game });
  }

  /** Reviews one game or test position, as `tessera analyse` does. The default limit is 200,000 nodes. */
  async review(text: string, { signal, onProgress, ...options }: ReviewOptions = {}): Promise<Review> {
    const report = ([done, total]: [number, number]) => onProgress?.(done, total);
    return this.#ask("review", { text, limits: options, options }, { signal, onProgress: report });
  }

  /** What a review would say of a move in the game's present position. */
  async judge(game: Game, move: string, { signal, ...options }: Limits & Stoppable = {}): Promise<Judgement> {
    return this.#ask("judge", { game, move, options }, { signal });
  }

  /** Adds up the games of the player who has these names. */
  async overview(names: readonly string[], summaries: readonly Summary[]): Promise<Overview> {
    return this.#ask("overview", { names, summaries });
  }

  /** The whole turn that a level plays. */
  async playDice(
    turn: DiceTurn,
    options: LevelOptions,
  ): Promise<{ moves: DiceMove[]; thinkingTime: number }> {
    return this.#ask("playDice", { turn, options: options ?? {} }, { signal: options?.signal });
  }

  /** The best ways to end the turn. `depth` counts turns. */
  async searchDice(turn: DiceTurn, options: SearchOptions): Promise<DiceAnalysis> {
    return this.#search("searchDice", { turn }, options);
  }

  async acceptsDiceDraw(turn: DiceTurn): Promise<boolean> {
    return this.#ask("acceptsDiceDraw", { turn });
  }

  /** Forgets earlier searches. */
  async clear(): Promise<void> {
    await this.#ask("clear", {});
  }

  /** Ends the worker at once, which frees its memory, and rejects the calls that wait. */
  close(): Promise<void> {
    return this.#queue.close();
  }

  #search<Result>(
    call: string,
    subject: object,
    { signal, ...options }: SearchOptions = {},
  ): Promise<Result> {
    if (!signal && (options.nodes ?? options.depth ?? options.moveTime) == null) {
      throw new TesseraError(
        "input",
        `${call} needs nodes, depth, moveTime or a signal, or it would never end`,
      );
    }
    return this.#ask(call, { ...subject, options }, { signal, keepsBestSoFar: true });
  }

  #ask<Result>(call: string, parameters: object, extras: Omit<Call, "request"> = {}): Promise<Result> {
    return this.#queue.ask({ request: encodeRequest(call, parameters), ...extras });
  }
}
