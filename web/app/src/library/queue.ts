// Reviews the games that are waiting, on all cores. Of several tabs, one does it and the others watch.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Review } from "tessera-chess";
import { EngineSlot } from "../engine/engine";
import { sideOf } from "../review/games";
import { holdLock } from "../store/locks";
import type { Stored } from "../store/records";
import { setting } from "../store/settings";
import { type Change, refresh, shelves, write } from "../store/store";
import { messageOf } from "../ui/words";

type Waiting = Stored<"waiting">;

/** Each engine has its own copy of the network, which a phone's memory must hold. */
const MAX_ENGINES = 8;
/** The pace is not told before it has been watched for this long. */
const SETTLING_MS = 2000;

/** The latest first, so that a game just played does not wait behind a long import. */
export const queued = computed(() =>
  [...shelves.waiting.value]
    .filter(([, { failure }]) => !failure)
    .sort(([, first], [, second]) => second.added - first.added),
);
/** How much of each game under way is done, from 0 to 1. */
export const underWay = signal<ReadonlyMap<string, number>>(new Map());
export const isWorking = signal(false);

const costOf = ({ plies, nodes }: Waiting) => (plies + 1) * nodes;
/** In nodes: what is left, and what this tab has done since it last began. */
const left = computed(() =>
  queued.value.reduce((sum, [id, game]) => sum + costOf(game) * (1 - (underWay.value.get(id) ?? 0)), 0),
);
const done = signal(0);
let began = 0;
/** The most that has been left since the queue was last empty. */
const whole = signal(0);

export const progress = computed(() => {
  const elapsed = performance.now() - began;
  const isSteady = isWorking.value && done.value > 0 && elapsed > SETTLING_MS;
  return {
    share: whole.value > 0 ? 1 - left.value / whole.value : 0,
    secondsLeft: isSteady ? (left.value / done.value) * (elapsed / 1000) : null,
  };
});

export function startQueue(): void {
  const isWanted = computed(() => queued.value.length > 0 && !setting("isPaused"));
  effect(() => {
    whole.value = queued.value.length > 0 ? Math.max(whole.peek(), left.value) : 0;
  });
  effect(() => {
    if (!isWanted.value) return;
    const stop = new AbortController();
    holdLock("reviews", stop.signal).then(() => work(stop.signal));
    return () => stop.abort();
  });
}

function work(signal: AbortSignal): void {
  if (signal.aborted) return;
  const engines = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MAX_ENGINES) },
    () => new EngineSlot(),
  );
  const idle = [...engines];
  [began, done.value, isWorking.value] = [performance.now(), 0, true];

  const dispatch = () => {
    for (const [id] of queued.peek()) {
      if (signal.aborted || underWay.peek().has(id)) continue;
      const engine = idle.pop();
      if (!engine) return;
      note(id, 0);
      reviewOne(id, engine, signal).then(() => {
        if (signal.aborted) return;
        note(id, undefined);
        idle.push(engine);
        dispatch();
      });
    }
  };
  const unwatch = queued.subscribe(() => untracked(dispatch));
  signal.addEventListener("abort", () => {
    unwatch();
    for (const engine of engines) engine.close();
    [underWay.value, isWorking.value] = [new Map(), false];
  });
}

function note(id: string, share: number | undefined): void {
  const shares = new Map(underWay.peek());
  if (share === undefined) shares.delete(id);
  else shares.set(id, share);
  underWay.value = shares;
}

async function reviewOne(id: string, slot: EngineSlot, signal: AbortSignal): Promise<void> {
  // The tab that had the lock may have just finished it.
  await refresh([{ shelf: "waiting", key: id }]);
  const game = shelves.waiting.peek().get(id);
  if (!game || signal.aborted) return;
  const onProgress = (finished: number, total: number) => {
    const gain = finished / total - (underWay.peek().get(id) ?? 0);
    if (signal.aborted || gain <= 0) return;
    done.value += gain * costOf(game);
    note(id, finished / total);
  };
  const changes = await slot
    .run((engine) => engine.review(game.text, { nodes: game.nodes, signal, onProgress }))
    .then(
      (review) => changesFor(id, game, review),
      (error): Change[] =>
        signal.aborted ? [] : [{ shelf: "waiting", key: id, value: { ...game, failure: messageOf(error) } }],
    );
  // It may have been removed meanwhile.
  if (shelves.waiting.peek().has(id)) await write(changes);
}

function changesFor(key: string, { added, isSample, own }: Waiting, { summary, detail }: Review): Change[] {
  const person = own && sideOf(summary, own).person;
  return [
    { shelf: "games", key, value: { summary: { ...summary, id: key }, added, isSample } },
    { shelf: "details", key, value: detail },
    { shelf: "waiting", key },
    ...(person ? [{ shelf: "names", key: person, value: true } as const] : []),
  ];
}
