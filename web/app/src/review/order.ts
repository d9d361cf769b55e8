// The orders in which games can be listed.

import { isSerious, sideOf } from "./games";
import { tally } from "./tally";
import type { Row } from "./viewpoint";

interface Order {
  label: string;
  /** A game with no value comes last, whichever way the order runs. */
  value: (row: Row) => string | number | null | undefined;
  isFalling?: boolean;
}

const accuracy = (row: Row) => tally("", {}, [row]).accuracy;
const errors = ({ game, sides }: Row) =>
  game.plies > 0 ? sides.flatMap((side) => sideOf(game, side).faults).filter(isSerious).length : null;

export const ORDERS = new Map<string, Order>([
  ["newest", { label: "Newest first", value: ({ game }) => game.date, isFalling: true }],
  ["oldest", { label: "Oldest first", value: ({ game }) => game.date }],
  ["worst", { label: "Least accurate first", value: accuracy }],
  ["best", { label: "Most accurate first", value: accuracy, isFalling: true }],
  ["errors", { label: "Most mistakes first", value: errors, isFalling: true }],
  ["longest", { label: "Longest first", value: ({ game }) => game.plies, isFalling: true }],
  ["opening", { label: "By opening", value: ({ game }) => game.opening?.name }],
  ["white", { label: "By White's name", value: ({ game }) => game.sides[0].name }],
  ["black", { label: "By Black's name", value: ({ game }) => game.sides[1].name }],
  ["result", { label: "By result", value: ({ game, sides }) => sideOf(game, sides[0]).outcome }],
]);

export function sorted(rows: readonly Row[], key: string | undefined): readonly Row[] {
  const order = ORDERS.get(key ?? "");
  if (!order) return rows;
  const { compare } = new Intl.Collator();
  return rows
    .map((row) => ({ row, value: order.value(row) ?? null }))
    .sort(({ value: first }, { value: second }) => {
      if (first === null || second === null) return Number(first === null) - Number(second === null);
      const rising = typeof first === "number" ? first - Number(second) : compare(first, String(second));
      return order.isFalling ? -rising : rising;
    })
    .map(({ row }) => row);
}
