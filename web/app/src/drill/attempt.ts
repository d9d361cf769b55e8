// One attempt at an exercise.

import { signal } from "@preact/signals";
import type { Answer, Detail, Fault, Game, Step } from "tessera-chess";
import { boardEngine, gameAfter } from "../engine/engine";
import { complain } from "../shell/notices";
import { setting } from "../store/settings";
import { sleep } from "../ui/sleep";
import type { Outcome } from "./exercises";

export type Stand =
  | { is: "asking"; hints: number }
  | { is: "judging" | "answering"; move: Step }
  | { is: "wrong"; move: Step; reason: string | null; refutation: Step[] }
  /** `other` is the engine's own choice, if a different good move was played. */
  | { is: "solved"; other?: Step }
  | { is: "shown"; solution: Step[] };

export const MAX_HINTS = 3;
const REPLY_MS = 500;
/** A verdict should come within a second or so, yet be as sound as a usual review's. */
const MAX_NODES = 200_000;

export class Attempt {
  readonly stand = signal<Stand>({ is: "asking", hints: 0 });
  /** The right moves so far, and the replies to them. */
  readonly made = signal<readonly Step[]>([]);
  answers: readonly Answer[];
  #isHelped = false;
  #isSettled = false;
  readonly #stop = new AbortController();

  constructor(
    private readonly fault: Fault,
    private readonly detail: Detail,
    private readonly chess960: boolean,
    /** Called once: at the first wrong move, or at the end. */
    private readonly onOutcome: (outcome: Outcome) => void,
  ) {
    this.answers = detail.exercises.find(({ ply }) => ply === fault.ply)?.answers ?? [];
  }

  get game(): Game {
    return gameAfter(
      this.detail.fen,
      [...this.detail.moves.slice(0, this.fault.ply), ...this.made.value],
      this.chess960,
    );
  }

  async try(move: Step): Promise<void> {
    const { signal } = this.#stop;
    try {
      const answer = this.answers.find(({ step }) => step.san === move.san);
      if (answer?.reply && answer.next.length > 0) {
        this.stand.value = { is: "answering", move };
        await sleep(REPLY_MS, signal);
        this.answers = answer.next;
        this.made.value = [...this.made.value, move, answer.reply];
        return this.retry();
      }
      const verdict = answer
        ? { isGood: true, reason: null, refutation: [] }
        : await this.#judge(move, signal);
      if (verdict.isGood) {
        const best = this.answers[0]?.step;
        this.made.value = [...this.made.value, move];
        this.stand.value = { is: "solved", other: best?.san === move.san ? undefined : best };
        this.#settle(this.#isHelped ? "helped" : "solved");
      } else {
        this.stand.value = { is: "wrong", move, reason: verdict.reason, refutation: verdict.refutation };
        this.#settle("missed");
      }
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
      this.retry();
    }
  }

  async #judge(move: Step, signal: AbortSignal) {
    const played = this.detail.moves[this.fault.ply];
    if (this.made.value.length === 0 && move.san === played.san) {
      return { isGood: false, reason: this.fault.reason, refutation: played.refutation };
    }
    const { game } = this;
    this.stand.value = { is: "judging", move };
    return boardEngine.run((engine) =>
      engine.judge(game, move.san, { nodes: Math.min(setting("nodes"), MAX_NODES), signal }),
    );
  }

  retry(): void {
    this.stand.value = { is: "asking", hints: 0 };
  }

  hint(): void {
    const stand = this.stand.value;
    this.#isHelped = true;
    this.stand.value = {
      is: "asking",
      hints: Math.min((stand.is === "asking" ? stand.hints : 0) + 1, MAX_HINTS),
    };
  }

  reveal(): void {
    const solution: Step[] = [];
    for (let answer: Answer | undefined = this.answers[0]; answer; answer = answer.next[0]) {
      solution.push(answer.step, ...(answer.reply ? [answer.reply] : []));
    }
    this.stand.value = { is: "shown", solution };
    this.#settle("missed");
  }

  #settle(outcome: Outcome): void {
    if (!this.#isSettled) this.onOutcome(outcome);
    this.#isSettled = true;
  }

  end(): void {
    this.#stop.abort();
  }
}
