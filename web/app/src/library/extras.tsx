// What a reviewed game gains in the app: its pieces move, and it leads on to Analyse and Drill.

import { Microscope, Target } from "lucide-preact";
import { Board } from "../board/Board";
import { exercises } from "../drill/exercises";
import { loadedRules } from "../engine/engine";
import { OUT_OF_GAME } from "../review/filters";
import type { GameExtras } from "../review/game/GameScreen";
import type { Study } from "../review/game/study";
import { titleOf } from "../review/games";
import { setting } from "../store/settings";
import { shelves, write } from "../store/store";
import { linkTo, linkWith, view, visit } from "../ui/address";
import { Tool } from "../ui/controls";
import { removeGames } from "./games";

/** Analyse, on the position that is shown, after any `further` moves. */
function linkToAnalysis(
  { game, made, line, step }: Study,
  bottom: string | undefined,
  ...further: string[]
): string {
  const moves = [...(line?.moves.slice(0, step).map(({ san }) => san) ?? []), ...further];
  return linkTo({
    tab: "analyse",
    game: game.id,
    node: line?.start ?? made,
    moves: moves.join(" "),
    bottom,
    player: view.value.player,
  });
}

function reviewAgain({ game, detail }: Study): void {
  const { added = Date.now(), isSample = false } = shelves.games.peek().get(game.id) ?? {};
  const value = {
    text: detail.pgn,
    title: titleOf(game),
    plies: game.plies,
    nodes: setting("nodes"),
    added,
    isSample,
    own: null,
    failure: null,
  };
  write([{ shelf: "waiting", key: game.id, value }]);
  visit(linkWith(OUT_OF_GAME));
}

export const gameExtras: GameExtras = {
  Board: ({ scene, bottom, study }) => (
    <Board
      scene={scene}
      bottom={bottom}
      moves={
        loadedRules().value?.position({ fen: scene.fen, chess960: study.game.variant === "chess960" })
          .legalMoves
      }
      onMove={({ san }) => visit(linkToAnalysis(study, bottom, san))}
    />
  ),

  actions: (study, bottom) => (
    <>
      {exercises.value.some(({ game }) => game === study.game) && (
        <Tool
          icon={Target}
          label="Drill"
          caption
          href={linkTo({ tab: "drill", game: study.game.id, player: view.value.player })}
        />
      )}
      <Tool icon={Microscope} label="Analyse" caption href={linkToAnalysis(study, bottom)} />
    </>
  ),

  menu: (study) => (
    <>
      {!study.game.test && !study.game.limit.startsWith(setting("nodes").toLocaleString("en")) && (
        <button type="button" class="button" onClick={() => reviewAgain(study)}>
          Review again at {setting("nodes").toLocaleString("en")} nodes
        </button>
      )}
      <button
        type="button"
        class="button error"
        onClick={() => removeGames([study.game.id]).then(() => visit(linkWith(OUT_OF_GAME)))}
      >
        Remove
      </button>
    </>
  ),
};
