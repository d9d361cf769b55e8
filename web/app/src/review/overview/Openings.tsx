// A player's own first moves as a tree, and the positions that keep going wrong.

import { ChevronDown, ChevronRight } from "lucide-preact";
import type { Color } from "tessera-chess";
import { adjust, view } from "../../ui/address";
import { Tool } from "../../ui/controls";
import { COLOUR_NAMES, counted, inLine, percent } from "../../ui/words";
import { linkToPart } from "../filters";
import { COLOURS, grouped } from "../games";
import { type Moment, repeatedPositions } from "../moments";
import { tally } from "../tally";
import type { Row } from "../viewpoint";
import { Cards } from "./Mistakes";
import { Section } from "./Section";

export function Openings({ rows, moments }: { rows: readonly Row[]; moments: readonly Moment[] }) {
  const repeated = repeatedPositions(moments);
  return (
    <>
      <div class="trees">
        {COLOURS.map((side) => {
          const own = rows.filter(({ game, sides }) => sides[0] === side && game.firstMoves.length > 0);
          return (
            own.length > 0 && (
              <Section key={side} title={`As ${COLOUR_NAMES[side]}`}>
                <div class="card list">
                  <Branches rows={own} side={side} depth={0} />
                </div>
              </Section>
            )
          );
        })}
      </div>
      <Section
        title="Gone wrong more than once"
        note={repeated.length > 0 ? undefined : "No position has, in these games."}
      >
        <Cards folds={repeated} list="main" />
      </Section>
    </>
  );
}

interface Props {
  rows: readonly Row[];
  side: Color;
  /** How many moves the games have in common. */
  depth: number;
}

function Branches({ rows, side, depth }: Props) {
  return (
    <ul class="branches">
      {grouped(rows, ({ game }) => game.firstMoves[depth]).map(([san, group]) => (
        <Branch key={san} rows={group} side={side} depth={depth} />
      ))}
    </ul>
  );
}

/** It runs on for as long as all of its games agree. */
function Branch({ rows, side, depth }: Props) {
  const line = rows[0].game.firstMoves;
  let end = depth + 1;
  while (rows.length > 1 && end < line.length && rows.every(({ game }) => game.firstMoves[end] === line[end]))
    end++;
  const text = line
    .slice(depth, end)
    .map((san, index) => {
      const ply = depth + index;
      return inLine({ san, number: Math.floor(ply / 2 + 1) + (ply % 2 ? "..." : ".") }, index === 0);
    })
    .join(" ");
  const pathTo = (length: number) => [side, ...line.slice(0, length)].join(" ");
  const isOpen = `${view.value.open} `.startsWith(`${pathTo(end)} `);
  const forks = rows.length > 1 && rows.some(({ game }) => game.firstMoves.length > end);
  const { games, outcomes, accuracy } = tally("", {}, rows);
  const decided = outcomes[0] + outcomes[1] + outcomes[2];
  return (
    <li>
      <div class="branch">
        {forks && (
          <Tool
            icon={isOpen ? ChevronDown : ChevronRight}
            label={`${isOpen ? "Hide" : "Show"} the moves after ${text}`}
            onClick={() => adjust({ open: pathTo(isOpen ? depth : end) })}
          />
        )}
        <a class="entry" href={linkToPart("games", { side, moves: line.slice(0, end).join(" ") })}>
          <span class="grow">
            <strong>{text}</strong>
            <small class="quiet">
              {counted(games, "game")}
              {decided > 0 && ` · scored ${Math.round((100 * outcomes[0] + 50 * outcomes[1]) / decided)}%`}
              {` · accuracy ${percent(accuracy)}`}
            </small>
          </span>
          <span class="outcomes" aria-hidden="true">
            {["win", "draw", "loss"].map((outcome, index) => (
              <span key={outcome} class={outcome} style={{ flexGrow: outcomes[index] }} />
            ))}
          </span>
        </a>
      </div>
      {forks && isOpen && <Branches rows={rows} side={side} depth={end} />}
    </li>
  );
}
