// Reviewed games: the overview, or the one that the address names. The app and the report both show this.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Detail, Summary } from "tessera-chess";
import { linkWith, view } from "../ui/address";
import { Loading, Placeholder } from "../ui/controls";
import { useLoaded } from "../ui/hooks";
import { filterRows, OUT_OF_GAME } from "./filters";
import { type GameExtras, GameScreen } from "./game/GameScreen";
import { sorted } from "./order";
import { Overview } from "./overview/Overview";
import { chosenViewpoint, rowsOf, type Viewpoint } from "./viewpoint";

interface Props {
  games: readonly Summary[];
  viewpoints: readonly Viewpoint[];
  detailOf: (game: Summary) => Promise<Detail>;
  /** What the games' given order is called. */
  givenOrder: string;
  /** Beside the heading of the overview, and under it. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
  extras?: GameExtras;
}

export function Review({ games, viewpoints, detailOf, givenOrder, actions, children, extras }: Props) {
  const { game: id, player, q, side, result, opening, month, moves, sort } = view.value;
  const viewpoint = chosenViewpoint(viewpoints, player);
  const all = useMemo(() => rowsOf(games, viewpoint), [games, viewpoint]);
  const rows = useMemo(
    () => sorted(filterRows(all, { q, side, result, opening, month, moves }), sort),
    [all, q, side, result, opening, month, moves, sort],
  );
  const game = games.find((candidate) => candidate.id === id);
  const detail = useLoaded(game, async () => game && detailOf(game));

  if (!id) {
    const isWhole = new Set(all.map((row) => row.game)).size === games.length;
    return (
      <Overview {...{ viewpoints, viewpoint, rows, givenOrder, actions, isWhole }} total={all.length}>
        {children}
      </Overview>
    );
  }
  if (game && detail.value)
    return <GameScreen {...{ game, viewpoint, rows, extras }} detail={detail.value} />;
  if (game && !detail.error) return <Loading what="the game" />;
  return (
    <Placeholder title={game ? "This game cannot be read" : "This game is not here"}>
      <p class="quiet">{detail.error}</p>
      <a class="button" href={linkWith(OUT_OF_GAME)}>
        All games
      </a>
    </Placeholder>
  );
}
