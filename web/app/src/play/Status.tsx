// What is going on in the game, and what can be done about it.

import type { ComponentChildren } from "preact";
import { addGames, PLAYER_NAME } from "../library/adding";
import { complain } from "../shell/notices";
import { linkTo, visit } from "../ui/address";
import type { Table } from "./table";

export function Status({ table, onReturn }: { table: Table; onReturn?: () => void }) {
  const [heading, text, buttons] = contentOf(table, onReturn);
  return (
    <div class="words status">
      <p role="status">
        <strong>{heading}</strong> {text}
      </p>
      {buttons && <div class="row">{buttons}</div>}
    </div>
  );
}

const button = (label: string, onClick: () => void, kind = "") => (
  <button key={label} type="button" class={`button ${kind}`} onClick={onClick}>
    {label}
  </button>
);

function contentOf(
  table: Table,
  onReturn?: () => void,
): [heading: string, text: string, buttons?: ComponentChildren] {
  const [match, { moves, turns, dice }, aside] = [table.match.value, table.standing.value, table.aside.value];
  if (match.end) {
    const { result, reason } = match.end;
    const heading =
      result === "1/2-1/2"
        ? "A draw."
        : (result === "1-0") === (match.side === "white")
          ? "You won."
          : "You lost.";
    const canReview = match.variant !== "dice" && turns.length > 0;
    const again = () => visit(linkTo({ tab: "play", setup: 1 }));
    return [
      heading,
      `${reason}.`,
      [
        canReview && button("Review the game", () => review(table).catch(complain), "primary"),
        button("New game", again),
      ],
    ];
  }
  if (aside?.is === "warning") {
    return [
      "Careful.",
      aside.text,
      [
        button("Take it back", () => table.takeBack(), "primary"),
        button("Play it anyway", () => table.pass()),
      ],
    ];
  }
  if (aside?.is === "failure")
    return ["The engine failed.", aside.text, button("Try again", () => table.retry(), "primary")];
  if (onReturn) return ["An earlier position.", "", button("Back to the game", onReturn)];
  if (dice.length > 0 && moves.length === 0 && match.begun.length === 0)
    return ["No piece can move.", "The turn passes."];
  if (!table.isOwnTurn) return ["", "tessera is thinking…"];
  if (moves.length === 0) return ["", ""];
  if (aside?.is === "hint")
    return ["Hint:", aside.move ? `${aside.move.from} to ${aside.move.to}.` : "thinking…"];
  const unspent = dice.filter(({ isSpent }) => !isSpent).map(({ kind }) => kind);
  const news =
    dice.length > 0
      ? `Your dice: ${unspent.join(", ")}.`
      : turns.length > 0
        ? `tessera played ${turns[turns.length - 1].san}.`
        : "";
  return ["Your move.", aside?.text ?? news];
}

async function review(table: Table): Promise<void> {
  const { ids, problems } = await addGames(table.referee.pgn(table.match.value), { user: PLAYER_NAME });
  if (ids.length === 0) throw new Error(problems[0]);
  visit(linkTo({ game: ids[0] }));
}
