// The board that is played on. cm-chessboard lifts, drags and slides the pieces; the layers draw the rest.

import { Chessboard, type MoveInput } from "cm-chessboard/src/Chessboard.js";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Color, LegalMove, Square } from "tessera-chess";
import { Coordinates, Disc, type LayerProps, Signs, Squares, Tile } from "./layers";
import { PIECE_LETTERS } from "./Pieces";
import { Promotion } from "./Promotion";
import { piecesOf } from "./scene";

export type Offer = Pick<LegalMove, "uci" | "from" | "to" | "promotion"> &
  Partial<Pick<LegalMove, "castling">>;

interface Props<M> extends LayerProps {
  /** The moves that may be made. */
  moves?: readonly M[];
  onMove?: (move: M) => void;
}

const SLIDE_MS = 180;

export function Board<M extends Offer>({ scene, bottom, moves = [], onMove }: Props<M>) {
  const holder = useRef<HTMLDivElement>(null);
  const pieces = useRef<Chessboard>(null);
  const isPressed = useRef(false);
  // A new object each time, so that a piece put down is drawn again where the scene has it.
  const [hand, setHand] = useState<{ lifted?: Square; promotions?: M[] }>({});
  const placement = scene.fen.split(" ")[0];

  const answer = useRef((_: MoveInput): boolean => false);
  answer.current = ({ type, squareFrom, squareTo }) => {
    if (type === "moveInputStarted") {
      const canMove = moves.some(({ from }) => from === squareFrom);
      setHand({ lifted: canMove ? squareFrom : undefined });
      return canMove;
    }
    if (type === "moveInputCanceled") setHand({});
    if (type !== "validateMoveInput") return false;
    const meant = movesBetween(moves, squareFrom, squareTo);
    setHand({ promotions: meant.length > 1 ? meant : undefined });
    if (meant.length !== 1) return false;
    onMove?.(meant[0]);
    // A dropped piece stays. Any other move slides when the scene changes, and the board is free meanwhile.
    return !isPressed.current && !meant[0].castling;
  };

  useLayoutEffect(() => {
    if (!holder.current) return;
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    const board = new Chessboard(holder.current, {
      position: placement,
      orientation: bottom[0],
      style: { showCoordinates: false, pieces: { tileSize: 100 }, animationDuration: isCalm ? 0 : SLIDE_MS },
    });
    holder.current.querySelector("svg")?.setAttribute("aria-hidden", "true");
    board.enableMoveInput((input) => answer.current(input));
    pieces.current = board;
    return () => board.destroy();
  }, [bottom]);
  useLayoutEffect(() => {
    pieces.current?.cancelMoveInput();
    setHand({});
  }, [scene.fen, bottom, moves.length]);
  useLayoutEffect(() => void pieces.current?.setPosition(placement, true), [placement, hand]);

  const occupied = piecesOf(placement);
  const targets = new Set(moves.filter(({ from }) => from === hand.lifted).map(({ to }) => to));
  return (
    <div class="board" data-bottom={bottom} data-fen={scene.fen} data-movable={moves.length > 0}>
      <svg viewBox="0 0 800 800" role="img" aria-label={describe(occupied, bottom)}>
        <Squares scene={scene} bottom={bottom} />
        {hand.lifted && <Tile square={hand.lifted} bottom={bottom} kind="lifted" />}
        <Coordinates bottom={bottom} />
        {[...targets].map((square) =>
          occupied.has(square) ? (
            <Disc key={square} square={square} bottom={bottom} kind="target ring" radius={45} />
          ) : (
            <Disc key={square} square={square} bottom={bottom} kind="target" radius={15} />
          ),
        )}
      </svg>
      <div
        ref={holder}
        class="pieces"
        onPointerDown={() => {
          isPressed.current = true;
        }}
        onPointerUp={() => {
          isPressed.current = false;
        }}
        // The click that follows a touch would land on whatever the move brings up.
        onTouchStartCapture={(event) => hand.lifted && event.preventDefault()}
      />
      <svg viewBox="0 0 800 800" aria-hidden="true">
        <Signs scene={scene} bottom={bottom} />
      </svg>
      {hand.promotions && (
        <Promotion
          moves={hand.promotions}
          onChoose={(move) => {
            setHand({});
            if (move) onMove?.(move);
          }}
        />
      )}
    </div>
  );
}

/** There are several for a promotion. The king castles by going to its new square or to its rook. */
function movesBetween<M extends Offer>(moves: readonly M[], from: Square, to: Square): M[] {
  const lifted = moves.filter((move) => move.from === from);
  const plain = lifted.filter((move) => move.to === to);
  if (plain.length > 0) return plain;
  return lifted.filter(({ castling }) => castling && [castling.kingTo, castling.rookFrom].includes(to));
}

function describe(occupied: Map<Square, string>, bottom: Color): string {
  const army = (letterOf: (letter: string) => string) =>
    Object.entries(PIECE_LETTERS)
      .reverse()
      .flatMap(([kind, wanted]) =>
        [...occupied]
          .filter(([, letter]) => letter === letterOf(wanted))
          .map(([square]) => `${kind} ${square}`),
      )
      .join(", ");
  return `Board from ${bottom}'s side. White: ${army((letter) => letter.toUpperCase())}. Black: ${army(String)}.`;
}
