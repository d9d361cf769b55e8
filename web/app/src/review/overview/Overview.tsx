// The view of many games: whose they are, which pass the filters, and what they add up to.

import "./overview.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { adjust, view } from "../../ui/address";
import { Title } from "../../ui/controls";
import { linkToPart, NO_FILTERS } from "../filters";
import { momentsOf } from "../moments";
import { EVERYONE, type Row, type Viewpoint } from "../viewpoint";
import { Advice } from "./Advice";
import { Filters, PlayerSelect } from "./Filters";
import { Games } from "./Games";
import { Mistakes } from "./Mistakes";
import { Openings } from "./Openings";
import { Totals } from "./Totals";

interface Props {
  viewpoints: readonly Viewpoint[];
  viewpoint: Viewpoint;
  rows: readonly Row[];
  /** How many rows there are without filters. */
  total: number;
  /** Whether the viewpoint leaves no game out. */
  isWhole: boolean;
  givenOrder: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

const PARTS = {
  advice: "Advice",
  games: "Games",
  mistakes: "Mistakes",
  openings: "Openings",
  totals: "Totals",
};
type Part = keyof typeof PARTS;
/** Advice and an opening tree are about one player. */
const SHARED_PARTS: Part[] = ["games", "mistakes", "totals"];

export function Overview({
  viewpoints,
  viewpoint,
  rows,
  total,
  isWhole,
  givenOrder,
  actions,
  children,
}: Props) {
  const isPlayer = viewpoint !== EVERYONE;
  const parts = isPlayer ? (Object.keys(PARTS) as Part[]) : SHARED_PARTS;
  const part = parts.find((name) => name === view.value.part) ?? parts[0];
  const moments = useMemo(() => momentsOf(rows), [rows]);
  const limits = [...new Set(rows.map(({ game }) => game.limit))];
  return (
    <div class="page stack">
      <header class="overview-head">
        <Title text="Review" />
        <PlayerSelect viewpoints={viewpoints} viewpoint={viewpoint} />
        {actions}
      </header>
      {children}
      <nav class="parts" aria-label="Parts of the review">
        {parts.map((name) => (
          <a key={name} href={linkToPart(name)} aria-current={name === part && "page"}>
            {PARTS[name]}
          </a>
        ))}
      </nav>
      <Filters isPlayer={isPlayer} rows={rows} total={total} />
      {rows.length === 0 ? (
        <div class="placeholder stack">
          <p>No game matches.</p>
          <button type="button" class="button" onClick={() => adjust(NO_FILTERS)}>
            Clear the filters
          </button>
        </div>
      ) : (
        <div class="stack loose">
          {part === "advice" && <Advice rows={rows} moments={moments} />}
          {part === "games" && <Games rows={rows} givenOrder={givenOrder} />}
          {part === "mistakes" && <Mistakes rows={rows} moments={moments} />}
          {part === "openings" && <Openings rows={rows} moments={moments} />}
          {part === "totals" && <Totals rows={rows} moments={moments} isPlayer={isPlayer} />}
        </div>
      )}
      {!isWhole && (
        <button
          type="button"
          class="button plain"
          onClick={() => adjust({ ...NO_FILTERS, player: EVERYONE.key, part: "games" })}
        >
          Show other players' games too
        </button>
      )}
      <footer class="quiet">
        <small>
          {limits.length > 0 && `Analysed by tessera at ${limits.join("; ")}. `}
          Winning chances, marks and accuracy follow the method that Lichess publishes. The names of openings
          are from lichess-org/chess-openings (CC0).
        </small>
      </footer>
    </div>
  );
}
