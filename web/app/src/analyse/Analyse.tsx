// Finds the board that the address names: a reviewed game's, a position's, or one that was pasted.

import type { Rules } from "tessera-chess";
import { WithRules } from "../engine/WithRules";
import { detailOf } from "../library/games";
import { titleOf } from "../review/games";
import { shelves } from "../store/store";
import { linkTo, view } from "../ui/address";
import { Loading, Placeholder } from "../ui/controls";
import { useLoaded } from "../ui/hooks";
import { capitalised } from "../ui/words";
import { AnalysisScreen } from "./AnalysisScreen";
import { emptyTree, type Tree, treeOf } from "./tree";

export function Analyse() {
  return <WithRules>{(rules) => <Source rules={rules} />}</WithRules>;
}

/** A board is stored once it is changed, under the part of the address that names it. */
function Source({ rules }: { rules: Rules }) {
  const { game, fen, board } = view.value;
  const key = linkTo({ game, fen, board }).slice(1);
  const stored = shelves.boards.value.get(key);
  const fresh = useLoaded(key, async (): Promise<Tree> => {
    if (board) throw new Error("This board is not on this device.");
    if (!game) return emptyTree(fen ? "Position" : "Analysis board", rules.position({ fen }).fen, false);
    const summary = shelves.games.peek().get(game)?.summary;
    if (!summary) throw new Error("This game is not on this device.");
    return treeOf(titleOf(summary), rules.parsePgn((await detailOf(summary)).pgn));
  });
  const tree = stored ?? fresh.value;
  if (tree) return <AnalysisScreen key={key} rules={rules} tree={tree} storeKey={key} />;
  if (!fresh.error) return <Loading what="the board" />;
  return (
    <Placeholder title="This cannot be analysed">
      <p class="quiet">{capitalised(fresh.error)}</p>
      <a class="button" href={linkTo({ tab: "analyse" })}>
        Open the usual start
      </a>
    </Placeholder>
  );
}
