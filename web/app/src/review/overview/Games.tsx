import { opposite } from "../../board/scene";
import { adjust, view } from "../../ui/address";
import { Select } from "../../ui/controls";
import { COLOUR_NAMES, counted, dotted, percent, resultText } from "../../ui/words";
import { linkToGame } from "../filters";
import { nameOf, sideOf, titleOf } from "../games";
import { Marks } from "../Marks";
import { ORDERS } from "../order";
import type { Row } from "../viewpoint";
import { useFirst } from "./Section";

const FIRST_ROWS = 30;

export function Games({ rows, givenOrder }: { rows: readonly Row[]; givenOrder: string }) {
  const [shown, more] = useFirst(rows, FIRST_ROWS, "main");
  const others = [...ORDERS].map(([key, { label }]) => [key, label] as const);
  return (
    <div class="stack">
      <div>
        <Select
          label="Order"
          options={[["", givenOrder], ...others.filter(([, label]) => label !== givenOrder)]}
          value={view.value.sort ?? ""}
          onChange={(sort) => adjust({ sort })}
        />
      </div>
      <GameList rows={shown} />
      {more}
    </div>
  );
}

export function GameList({ rows }: { rows: readonly Row[] }) {
  return (
    <ul class="card list games">
      {rows.map((row) => (
        <li key={row.game.id + row.sides[0]}>
          {row.game.test ? <TestEntry {...row} /> : <GameEntry {...row} />}
        </li>
      ))}
    </ul>
  );
}

function GameEntry({ game, sides }: Row) {
  const own = sides.map((side) => sideOf(game, side));
  const opening = game.variant === "chess960" ? "Chess960" : game.opening?.family;
  return (
    <a class="entry" href={linkToGame(game)}>
      <span class={`result ${own.length === 1 ? own[0].outcome : ""}`}>{resultText(game.result)}</span>
      <span class="grow">
        {own.length === 1 ? (
          <strong class="clipped">
            <span class={`disc ${sides[0]}`} role="img" aria-label={`As ${COLOUR_NAMES[sides[0]]}`} />
            vs {nameOf(game, opposite(sides[0]))}
          </strong>
        ) : (
          <strong>{titleOf(game)}</strong>
        )}
        <small class="quiet">
          {dotted(game.date, opening ?? game.event, counted(Math.ceil(game.plies / 2), "move"))}
        </small>
      </span>
      <span class="figures">
        {own.map(({ accuracy }) => percent(accuracy)).join(" · ")}
        <Marks faults={own.flatMap(({ faults }) => faults)} />
      </span>
    </a>
  );
}

function TestEntry({ game }: Row) {
  const solved = game.test?.solved ?? null;
  return (
    <a class="entry" href={linkToGame(game)}>
      <span class="result">FEN</span>
      <span class="grow">
        <strong class="clipped">{titleOf(game)}</strong>
        <small class="quiet">
          {dotted(game.test && `${COLOUR_NAMES[game.test.toMove]} to move`, game.test?.demands)}
        </small>
      </span>
      {solved !== null && <span class={solved ? "praise" : "blunder"}>{solved ? "Solved" : "Missed"}</span>}
    </a>
  );
}
