// The games on this device.

import { computed } from "@preact/signals";
import type { Detail, Summary } from "tessera-chess";
import { chosenViewpoint, viewpointsOn } from "../review/viewpoint";
import { offerUndo } from "../shell/notices";
import { today } from "../store/backup";
import { type Change, read, shelves, write } from "../store/store";
import { view } from "../ui/address";
import { download } from "../ui/download";
import { counted } from "../ui/words";

/** The latest first. A game with no date counts from the day it was added. */
export const games = computed(() =>
  [...shelves.games.value.values()]
    .map(({ summary, added }) => ({
      summary,
      added,
      day: summary.date ?? new Date(added).toISOString().slice(0, 10).replaceAll("-", "."),
    }))
    .sort(
      (first, second) =>
        Number(first.day < second.day) - Number(first.day > second.day) || second.added - first.added,
    )
    .map(({ summary }) => summary),
);

export const viewpoints = computed(() => viewpointsOn(games.value, [...shelves.names.value.keys()]));
export const viewpoint = computed(() => chosenViewpoint(viewpoints.value, view.value.player));

export async function detailOf({ id }: Pick<Summary, "id">): Promise<Detail> {
  const detail = await read("details", id);
  if (!detail) throw new Error("Its moves are not in the store.");
  return detail;
}

export async function removeGames(ids: readonly string[]): Promise<void> {
  const slots = ids.flatMap((key) =>
    (["games", "details", "waiting"] as const).map((shelf) => ({ shelf, key })),
  );
  const before = await Promise.all(
    slots.map(
      async (slot) => ({ ...slot, value: await read(slot.shelf, slot.key).catch(() => undefined) }) as Change,
    ),
  );
  removeWithUndo(
    `Removed ${counted(ids.length, "game")}.`,
    before.filter(({ value }) => value),
  );
}

export function removeWithUndo(text: string, records: readonly Change[]): void {
  write(records.map(({ shelf, key }) => ({ shelf, key })));
  offerUndo(text, () => write(records));
}

/** With the review's notes, or as they came. Those that are waiting have no notes yet. */
export async function exportGames(kind: "annotated" | "pgn"): Promise<void> {
  const texts: string[] = [];
  for (const game of games.peek()) texts.push((await detailOf(game))[kind]);
  for (const [id, { text, plies }] of shelves.waiting.peek())
    if (plies > 0 && !shelves.games.peek().has(id)) texts.push(text);
  download(`tessera-${today()}.pgn`, new Blob(texts.map((text) => `${text.trim()}\n\n`)));
}
