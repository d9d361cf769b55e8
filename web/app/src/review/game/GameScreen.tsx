// One reviewed game on the board.

import "./game.css";
import { ArrowUpDown, ChevronsLeft, ChevronsRight, Ellipsis } from "lucide-preact";
import type { ComponentChildren, ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { Color, Detail, Played, Summary } from "tessera-chess";
import { Board } from "../../board/Board";
import type { LayerProps } from "../../board/layers";
import { MoveList } from "../../board/moves";
import { Stage, Stepper, stepsAlong } from "../../board/Stage";
import { GLYPHS, opposite, turnOf } from "../../board/scene";
import { adjust, linkWith, view } from "../../ui/address";
import { Tool } from "../../ui/controls";
import { useKeys } from "../../ui/hooks";
import { COLOUR_NAMES, clockText, dotted, percent, resultText, scoreText } from "../../ui/words";
import { OUT_OF_GAME } from "../filters";
import { COLOURS, isSerious, nameOf, sideOf, titleOf } from "../games";
import { Marks } from "../Marks";
import { type Row, sidesIn, type Viewpoint } from "../viewpoint";
import { About } from "./About";
import { Graph } from "./Graph";
import { Lesson } from "./Lesson";
import { enter, goTo, type Study, sceneOf, studyOf } from "./study";

/** What the app adds, as it has an engine and a store. */
export interface GameExtras {
  Board: ComponentType<LayerProps & { study: Study }>;
  actions: (study: Study, bottom: Color) => ComponentChildren;
  menu: (study: Study) => ComponentChildren;
}

interface Props {
  game: Summary;
  detail: Detail;
  viewpoint: Viewpoint;
  rows: readonly Row[];
  extras?: GameExtras;
}

export function GameScreen({ game, detail, viewpoint, rows, extras }: Props) {
  const [isAboutOpen, setAboutOpen] = useState(false);
  const study = studyOf(game, detail);
  const { made, line, step, lines } = study;
  const own = sidesIn(game, viewpoint);
  const usual = own[0] ?? turnOf(detail.fen);
  const bottom = view.value.flip ? opposite(usual) : usual;
  const stops = stopsOf(game, own);
  const stopAt = (stop?: number) => (stop === undefined ? undefined : () => goTo(stop));
  const [previous, next] = [
    stopAt(stops.findLast((stop) => stop < made)),
    stopAt(stops.find((stop) => stop > made)),
  ];
  const flip = () => adjust({ flip: view.value.flip ? null : 1 });
  const leave = line && detail.moves.length > 0 ? () => goTo(made) : undefined;
  const has = (name: string) => lines.some((candidate) => candidate.name === name);
  useKeys({
    n: next,
    p: previous,
    f: flip,
    b: has("better") ? () => enter("better", 0) : undefined,
    r: has("refutation") ? () => enter("refutation", 1) : undefined,
    escape: leave,
  });

  const steps = line
    ? stepsAlong(step, line.moves.length, (to) => enter(line.name, to))
    : stepsAlong(made, detail.moves.length, goTo);
  const picture = { scene: sceneOf(study), bottom };
  const seat = (colour: Color) => !game.test && <Seat study={study} colour={colour} />;
  return (
    <Stage
      kind="reviewing"
      title={titleOf(game)}
      subtitle={subtitleOf(game)}
      back={{ label: "All games", href: linkWith(OUT_OF_GAME) }}
      actions={
        <>
          {extras?.actions(study, bottom)}
          <Tool icon={Ellipsis} label="About this game" onClick={() => setAboutOpen(true)} />
        </>
      }
      board={extras ? <extras.Board {...picture} study={study} /> : <Board {...picture} />}
      far={seat(opposite(bottom))}
      near={seat(bottom)}
      controls={
        <>
          <Tool icon={ArrowUpDown} label="Flip the board" shortcut="F" onClick={flip} />
          <Stepper {...steps} back={steps.back ?? leave} />
          <span class="to-mistake">
            <Tool
              icon={ChevronsLeft}
              caption="Mistake"
              label="Previous mistake"
              shortcut="P"
              isOff={!previous}
              onClick={previous}
            />
            <Tool
              icon={ChevronsRight}
              caption="Mistake"
              label="Next mistake"
              shortcut="N"
              isOff={!next}
              onClick={next}
            />
          </span>
        </>
      }
    >
      <Lesson study={study} onFirstMistake={next} onLeave={leave} />
      {detail.moves.length > 0 && (
        <>
          <Graph detail={detail} made={made} stops={stops} />
          <MoveList
            label="Moves of the game"
            moves={listed(game, detail.moves)}
            made={made}
            onChoose={goTo}
          />
        </>
      )}
      {isAboutOpen && (
        <About study={study} rows={rows} onClose={() => setAboutOpen(false)}>
          {extras?.menu(study)}
        </About>
      )}
    </Stage>
  );
}

/** Where "Next mistake" stops: at the player's own mistakes and blunders, unless every mark is asked for. */
function stopsOf(game: Summary, own: readonly Color[]): number[] {
  const isEvery = view.value.stops === "all";
  return (isEvery || own.length === 0 ? COLOURS : own)
    .flatMap((side) => sideOf(game, side).faults)
    .filter((fault) => isEvery || isSerious(fault))
    .map(({ ply }) => ply + 1)
    .sort((first, second) => first - second);
}

function subtitleOf({ test, result, variant, opening, event, date }: Summary): string {
  const rules = variant === "chess960" && "Chess960";
  if (test) return dotted(`${COLOUR_NAMES[test.toMove]} to move`, rules);
  return dotted(result !== "*" && resultText(result), rules, opening?.name ?? event, date);
}

function listed(game: Summary, moves: readonly Played[]) {
  const praised = new Set(game.sides.flatMap(({ praise }) => praise.map(({ ply }) => ply)));
  return moves.map(({ number, san, mark, score, seconds }, ply) => {
    const tone = praised.has(ply) ? "praise" : mark;
    const aside = dotted(seconds !== null && `${Math.round(seconds)} s`, scoreText(score));
    return { number, san: san + (tone ? GLYPHS[tone] : ""), tone, aside };
  });
}

function Seat({ study: { game, detail, made }, colour }: { study: Study; colour: Color }) {
  const { rating, accuracy, faults } = sideOf(game, colour);
  const clock = detail.moves.slice(0, made).findLast(({ fen }) => turnOf(fen) !== colour)?.clock ?? null;
  return (
    <>
      <strong class="clipped">{nameOf(game, colour)}</strong>
      <span class="grow quiet">{dotted(rating?.toString(), clock !== null && clockText(clock))}</span>
      <span title="Accuracy">{percent(accuracy)}</span>
      <Marks faults={faults} />
    </>
  );
}
