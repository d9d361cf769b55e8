// A game against the engine while it is on screen: whose turn it is, the opponent's replies, and the clocks.

import { computed, type Signal, signal } from "@preact/signals";
import type { Color } from "tessera-chess";
import { opposite, type Path } from "../board/scene";
import { boardEngine } from "../engine/engine";
import { setting } from "../store/settings";
import { write } from "../store/store";
import { sleep } from "../ui/sleep";
import { COLOUR_NAMES, capitalised, messageOf } from "../ui/words";
import type { Match, Referee } from "./referee";

/** What is said beside the board until the position changes. */
export type Aside =
  | { is: "hint"; move?: Path }
  | { is: "warning"; text: string; reply?: Path }
  | { is: "remark" | "failure"; text: string };

/** Time to see a move before the next one, and dice before they are spent. */
const MOVE_MS = 350;
const DICE_MS = 1100;
const CLOCK_SAVE_MS = 5000;

export class Table {
  readonly match: Signal<Match>;
  readonly standing = computed(() => this.referee.standing(this.match.value));
  readonly aside = signal<Aside | undefined>(undefined);
  /** When the turn under way would have begun, had the game never been left. */
  #since: number;
  /** Stops whatever waits on the present position. */
  #stop = new AbortController();

  constructor(
    private readonly id: string,
    match: Match,
    readonly referee: Referee,
  ) {
    this.match = signal(match);
    this.#since = Date.now() - match.spent;
    this.#proceed();
  }

  get isOwnTurn(): boolean {
    return !this.match.value.end && this.standing.value.turn === this.match.value.side;
  }

  /** The clocks start once each side has moved. */
  get #isClockRunning(): boolean {
    const { clock, end, turns } = this.match.value;
    return clock !== null && !end && turns.length >= 2;
  }

  timeLeft(side: Color): number | null {
    const { clock, turns, spent, end } = this.match.value;
    if (!clock) return null;
    const left = turns.findLast((_, index) => this.#playerOf(index) === side)?.left ?? clock.base;
    if (side !== this.standing.value.turn || turns.length < 2) return left;
    return Math.max(0, left - (end ? spent : Date.now() - this.#since));
  }

  #playerOf(index: number): Color {
    const { first } = this.standing.value;
    return index % 2 ? opposite(first) : first;
  }

  move(move: string): void {
    this.#change({ begun: [...this.match.value.begun, move] });
  }

  /** Ends the turn that is complete. */
  pass(): void {
    const { turns, begun, clock } = this.match.value;
    const left = this.timeLeft(this.standing.value.turn);
    const turn = {
      moves: begun,
      left: left === null ? null : left + (this.#isClockRunning ? (clock?.increment ?? 0) : 0),
    };
    this.#since = Date.now();
    this.#change({ turns: [...turns, turn], begun: [] });
  }

  /** Where the user's last moves are: in the turn under way, or else in an earlier one. */
  get #takenBack(): Partial<Match> | undefined {
    const { turns, begun, side } = this.match.value;
    if (begun.length > 0 && this.standing.value.turn === side) return { begun: begun.slice(0, -1) };
    const own = turns.findLastIndex(({ moves }, index) => moves.length > 0 && this.#playerOf(index) === side);
    return own < 0 ? undefined : { turns: turns.slice(0, own), begun: [] };
  }

  get canTakeBack(): boolean {
    return this.#takenBack !== undefined;
  }

  takeBack(): void {
    const earlier = this.#takenBack;
    if (earlier?.turns || this.match.value.end) this.#since = Date.now();
    this.#change({ ...earlier, end: null });
  }

  resign(): void {
    const { side } = this.match.value;
    this.#lose(side, `${COLOUR_NAMES[side]} resigned`);
  }

  hint(): void {
    this.aside.value = { is: "hint" };
    this.#meanwhile(async (signal) => {
      const move = await boardEngine.run((engine) => this.referee.hint(engine, this.match.value, signal));
      if (!signal.aborted) this.aside.value = { is: "hint", move };
    });
  }

  offerDraw(): void {
    this.#meanwhile(async (signal) => {
      const isTaken = await boardEngine.run((engine) => this.referee.acceptsDraw(engine, this.match.value));
      signal.throwIfAborted();
      if (isTaken) this.#change({ end: { result: "1/2-1/2", reason: "Draw agreed" } });
      else this.aside.value = { is: "remark", text: "The draw is declined." };
    });
  }

  retry(): void {
    this.#change({});
  }

  /** The clock stops while the game is not on screen. */
  leave(isStillOurs: boolean): void {
    this.#stop.abort();
    if (isStillOurs && this.#isClockRunning) this.#save();
  }

  #lose(side: Color, reason: string): void {
    this.#change({ end: { result: side === "white" ? "0-1" : "1-0", reason } });
  }

  #change(changes: Partial<Match>): void {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.aside.value = undefined;
    this.match.value = { ...this.match.value, ...changes, spent: Date.now() - this.#since };
    this.#save();
    this.#proceed();
  }

  #save(): void {
    write([
      {
        shelf: "matches",
        key: this.id,
        value: { ...this.match.value, spent: Date.now() - this.#since, updated: Date.now() },
      },
    ]);
  }

  #meanwhile(job: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.#stop;
    job(signal).catch((error) => {
      if (!signal.aborted) this.aside.value = { is: "failure", text: capitalised(messageOf(error)) };
    });
  }

  #proceed(): void {
    const [match, { moves, end }] = [this.match.value, this.standing.value];
    if (match.end) return;
    // The last turn of Dice Chess stays under way, as no roll follows it.
    if (end && (match.variant === "dice" || match.begun.length === 0)) {
      this.#change({ end });
      return;
    }
    if (this.#isClockRunning) this.#meanwhile((signal) => this.#watchClock(signal));
    if (moves.length === 0) this.#meanwhile((signal) => this.#completeTurn(signal));
    else if (!this.isOwnTurn) this.#meanwhile((signal) => this.#reply(signal));
  }

  async #watchClock(signal: AbortSignal): Promise<void> {
    const { turn } = this.standing.value;
    for (let left = this.timeLeft(turn); left; left = this.timeLeft(turn)) {
      await sleep(Math.min(left, CLOCK_SAVE_MS), signal);
      this.#save();
    }
    const reason = `${COLOUR_NAMES[turn]} ran out of time`;
    if (this.referee.canWin(this.match.value, opposite(turn))) this.#lose(turn, reason);
    else this.#change({ end: { result: "1/2-1/2", reason: `${reason}, but could not be mated` } });
  }

  async #completeTurn(signal: AbortSignal): Promise<void> {
    const match = this.match.value;
    const [move] = match.begun;
    if (match.variant === "dice") {
      // Nobody's clock pays for the pause.
      const pause = move ? MOVE_MS : DICE_MS;
      this.#since += pause;
      await sleep(pause, signal);
    } else if (this.isOwnTurn && setting("warnsOfBlunders")) {
      const warning = await boardEngine.run((engine) =>
        this.referee.warning(engine, { ...match, begun: [] }, move, signal),
      );
      signal.throwIfAborted();
      if (warning) {
        this.aside.value = { is: "warning", ...warning };
        return;
      }
    }
    this.pass();
  }

  async #reply(signal: AbortSignal): Promise<void> {
    const match = this.match.value;
    const remaining = this.timeLeft(opposite(match.side));
    const clock =
      remaining === null
        ? undefined
        : { remaining: Math.floor(remaining), increment: match.clock?.increment };
    const { moves, thinkingTime } = await boardEngine.run((engine) =>
      this.referee.reply(engine, match, { level: match.level, clock, signal }),
    );
    const least = Math.min(match.variant === "dice" ? DICE_MS : MOVE_MS, (remaining ?? Infinity) / 20);
    const thinking = Math.max(least, setting("takesTime") ? thinkingTime : 0);
    await sleep(thinking - (Date.now() - this.#since), signal);
    // A turn of several moves is shown one move at a time.
    for (let made = 1; made < moves.length; made++) {
      this.match.value = { ...match, begun: [...match.begun, ...moves.slice(0, made)] };
      await sleep(Math.min(MOVE_MS, least), signal);
    }
    this.#change({ begun: [...match.begun, ...moves] });
  }
}
