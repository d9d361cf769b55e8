// A game against the engine, on the board.

import { ArrowUpDown, Ellipsis, Lightbulb, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Color } from "tessera-chess";
import { Board } from "../board/Board";
import { MoveField } from "../board/MoveField";
import { MoveList } from "../board/moves";
import { Piece } from "../board/Pieces";
import { Stage, stepsAlong } from "../board/Stage";
import { arrowOf, opposite } from "../board/scene";
import { PLAYER_NAME } from "../library/adding";
import { adjust, linkTo, view } from "../ui/address";
import { Dialog, Tool } from "../ui/controls";
import { download } from "../ui/download";
import { useKeys, useNow } from "../ui/hooks";
import { clockText } from "../ui/words";
import { Material } from "./Material";
import { opponentOf, VARIANT_NAMES } from "./referee";
import { Helps } from "./Setup";
import { Status } from "./Status";
import type { Table } from "./table";

const LOW_TIME_MS = 20_000;

export function TableScreen({ table }: { table: Table }) {
  const [match, standing, aside] = [table.match.value, table.standing.value, table.aside.value];
  const [isMenuOpen, setMenuOpen] = useState(false);
  // An earlier turn is looked at only until the game goes on.
  const [looked, setLooked] = useState<{ of: number; made: number }>();
  const { length } = standing.turns;
  const made = looked?.of === length ? looked.made : length;
  const look = (to: number) => setLooked({ of: length, made: to });
  const steps = stepsAlong(made, length, look);

  const bottom = view.value.flip ? opposite(match.side) : match.side;
  const flip = () => adjust({ flip: view.value.flip ? null : 1 });
  const canMove = table.isOwnTurn && standing.moves.length > 0;
  const hint = canMove ? () => table.hint() : undefined;
  const takeBack = table.canTakeBack ? () => table.takeBack() : undefined;
  useKeys({
    f: flip,
    h: hint,
    u: takeBack,
    arrowleft: steps.back,
    arrowright: steps.forward,
    home: steps.first,
    end: steps.last,
  });

  const type = (text: string) => {
    if (!canMove) throw new Error(match.end ? "The game is over." : "It is not your move.");
    table.move(table.referee.parse(match, text));
    setLooked(undefined);
  };
  const arrows =
    aside?.is === "hint"
      ? arrowOf(aside.move, "good")
      : aside?.is === "warning"
        ? arrowOf(aside.reply, "bad")
        : [];
  const scene =
    made === length ? { ...standing.scene, arrows } : (standing.turns[made - 1]?.scene ?? standing.start);
  return (
    <Stage
      kind={`playing ${match.variant}`}
      title={VARIANT_NAMES[match.variant]}
      back={{ label: "New game", href: linkTo({ tab: "play", setup: 1 }) }}
      board={
        <Board
          scene={scene}
          bottom={bottom}
          moves={canMove && made === length ? standing.moves : []}
          onMove={({ uci }) => table.move(uci)}
        />
      }
      far={<Player table={table} colour={opposite(bottom)} />}
      near={<Player table={table} colour={bottom} />}
      controls={
        <>
          <MoveField onText={type} />
          <Tool icon={Undo2} label="Undo" shortcut="U" caption isOff={!takeBack} onClick={takeBack} />
          <Tool icon={Lightbulb} label="Hint" shortcut="H" caption isOff={!hint} onClick={hint} />
          <Tool icon={ArrowUpDown} label="Flip" shortcut="F" caption onClick={flip} />
          <Tool icon={Ellipsis} label="More" caption onClick={() => setMenuOpen(true)} />
        </>
      }
    >
      <Status table={table} onReturn={made < length ? () => look(length) : undefined} />
      <MoveList label="Moves of the game" moves={standing.turns} made={made} onChoose={look} />
      {isMenuOpen && <Menu table={table} fen={scene.fen} onClose={() => setMenuOpen(false)} />}
    </Stage>
  );
}

function Player({ table, colour }: { table: Table; colour: Color }) {
  const [match, { turn, dice, scene }] = [table.match.value, table.standing.value];
  const isMoving = colour === turn && !match.end;
  return (
    <>
      <strong class="clipped">{colour === match.side ? PLAYER_NAME : opponentOf(match)}</strong>
      <Material fen={scene.fen} colour={colour} />
      {colour === turn &&
        dice.map(({ kind, isSpent }, index) => (
          <span key={`${match.turns.length} ${index}`} class={isSpent ? "die spent" : "die"}>
            <Piece colour={colour} kind={kind} />
          </span>
        ))}
      {match.clock && <Clock table={table} colour={colour} isMoving={isMoving} />}
    </>
  );
}

function Clock({ table, colour, isMoving }: { table: Table; colour: Color; isMoving: boolean }) {
  useNow(200);
  const left = table.timeLeft(colour) ?? 0;
  return (
    <span
      class="clock"
      role="timer"
      aria-label={`Clock of ${colour}`}
      data-moving={isMoving}
      data-low={left < LOW_TIME_MS}
    >
      {clockText(left / 1000)}
    </span>
  );
}

function Menu({ table, fen, onClose }: { table: Table; fen: string; onClose: () => void }) {
  const match = table.match.value;
  const action = (label: string, act: () => void) => (
    <button
      type="button"
      class="button"
      onClick={() => {
        onClose();
        act();
      }}
    >
      {label}
    </button>
  );
  return (
    <Dialog title="This game" onClose={onClose}>
      <div>
        <Helps hasWarning={match.variant !== "dice"} />
      </div>
      {table.isOwnTurn && action("Offer a draw", () => table.offerDraw())}
      {!match.end && action("Resign", () => table.resign())}
      {action("Save as PGN", () => download("game.pgn", table.referee.pgn(match)))}
      {match.variant !== "dice" && (
        <a class="button" href={linkTo({ tab: "analyse", fen, bottom: match.side })}>
          Analyse this position
        </a>
      )}
      <a class="button" href={linkTo({ tab: "play", setup: 1 })}>
        New game
      </a>
    </Dialog>
  );
}
