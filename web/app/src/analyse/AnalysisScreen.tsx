// A board on which either side moves, with its variations and the engine's lines.

import "./analyse.css";
import { ArrowUpDown, Cpu, Ellipsis, FolderOpen } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Rules, Step } from "tessera-chess";
import { Board } from "../board/Board";
import { MoveField } from "../board/MoveField";
import { Stage, Stepper, stepsAlong } from "../board/Stage";
import { arrowOf, opposite, turnOf } from "../board/scene";
import { gameAfter } from "../engine/engine";
import { complain } from "../shell/notices";
import { choose, setting } from "../store/settings";
import { write } from "../store/store";
import { adjust, linkTo, numberIn, view } from "../ui/address";
import { Tool } from "../ui/controls";
import { useKeys } from "../ui/hooks";
import { COLOUR_NAMES, dotted, ENDINGS } from "../ui/words";
import { Lines, useAnalysis } from "./Lines";
import { Menu } from "./Menu";
import { Open } from "./Open";
import { childrenIn, extended, lineOn, pathTo, START, type Tree } from "./tree";
import { Variations } from "./Variations";

export function AnalysisScreen({ rules, tree, storeKey }: { rules: Rules; tree: Tree; storeKey: string }) {
  const [dialog, setDialog] = useState<"menu" | "open">();
  const children = childrenIn(tree);
  const path = pathTo(tree, numberIn("node", Infinity));
  const here = path.at(-1);
  const at = here?.id ?? START;
  const game = gameAfter(
    tree.fen,
    path.map(({ step }) => step),
    tree.chess960,
  );
  const { fen, turn, check, ending, legalMoves } = rules.position(game);
  const isEngineOn = setting("isEngineOn");
  const analysis = useAnalysis(isEngineOn && legalMoves.length > 0 ? game : null);

  const change = (changed: Tree, node: number) => {
    if (changed !== tree)
      write([{ shelf: "boards", key: storeKey, value: { ...changed, updated: Date.now() } }]);
    adjust({ node, moves: null });
  };
  const play = (steps: readonly Step[]) => change(...extended(tree, at, steps));
  // A link may bring moves to play from its node.
  const brought = view.value.moves;
  useLayoutEffect(() => {
    try {
      if (brought) play(rules.steps({ fen, moves: brought.split(" "), chess960: tree.chess960 }));
    } catch (error) {
      complain(error);
      adjust({ moves: null });
    }
  }, [brought]);

  const named = view.value.bottom;
  const bottom = named === "white" || named === "black" ? named : turnOf(tree.fen);
  const flip = () => adjust({ bottom: opposite(bottom) });
  const toggleEngine = () => choose("isEngineOn", !isEngineOn);
  const line = [...path, ...lineOn(children, children(at)[0])];
  const siblings = here ? children(here.parent) : [];
  const toSibling = (offset: number) => {
    const sibling = here && siblings[siblings.indexOf(here) + offset];
    return sibling && (() => adjust({ node: sibling.id }));
  };
  useKeys({ f: flip, e: toggleEngine, arrowup: toSibling(-1), arrowdown: toSibling(1) });

  const arrows = analysis?.lines
    .flatMap(({ moves }, index) => arrowOf(moves[0], index === 0 ? "line" : "faint"))
    .reverse();
  const { game: source, player } = view.value;
  return (
    <Stage
      kind="analysing"
      title={tree.title}
      subtitle={dotted(
        ending ? ENDINGS[ending.kind] : `${COLOUR_NAMES[turn]} to move`,
        analysis?.lines[0] && `depth ${analysis.lines[0].depth}`,
      )}
      back={
        source
          ? {
              label: "Back to the review",
              href: linkTo({
                game: source,
                ply: path.findLast(({ id }, index) => id === index + 1)?.id,
                player,
              }),
            }
          : undefined
      }
      actions={
        <>
          <Tool icon={Cpu} label="Engine" shortcut="E" caption isOn={isEngineOn} onClick={toggleEngine} />
          <Tool icon={FolderOpen} label="Open" caption onClick={() => setDialog("open")} />
          <Tool icon={Ellipsis} label="More" caption onClick={() => setDialog("menu")} />
        </>
      }
      board={
        <Board
          scene={{ fen, check, last: here && [here.step], arrows }}
          bottom={bottom}
          moves={legalMoves}
          onMove={(move) => play([move])}
        />
      }
      controls={
        <>
          <MoveField onText={(text) => play([rules.parseMove(game, text)])} />
          <Stepper
            {...stepsAlong(path.length, line.length, (made) => adjust({ node: line[made - 1]?.id }))}
          />
          <Tool icon={ArrowUpDown} label="Flip the board" shortcut="F" onClick={flip} />
        </>
      }
    >
      {isEngineOn && <Lines analysis={analysis} onPlay={play} />}
      <Variations tree={tree} at={at} onChoose={(node) => adjust({ node })} />
      {dialog === "open" && <Open rules={rules} onClose={() => setDialog(undefined)} />}
      {dialog === "menu" && (
        <Menu
          {...{ rules, tree, here, fen, storeKey }}
          onChange={change}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Stage>
  );
}
