import type { Color, PieceKind } from "tessera-chess";
import { PIECE_LETTERS, Piece } from "../board/Pieces";
import { opposite, piecesOf } from "../board/scene";

const KINDS: PieceKind[] = ["queen", "rook", "bishop", "knight", "pawn"];

/** The pieces that a side has over the other, drawn as the ones that it has taken. */
export function Material({ fen, colour }: { fen: string; colour: Color }) {
  const letters = [...piecesOf(fen).values()];
  const count = (letter: string) => letters.filter((other) => other === letter).length;
  const surplus = KINDS.flatMap((kind) => {
    const forWhite = count(PIECE_LETTERS[kind].toUpperCase()) - count(PIECE_LETTERS[kind]);
    return Array.from({ length: colour === "white" ? forWhite : -forWhite }, () => kind);
  });
  return (
    <span class="material">
      {surplus.map((kind, index) => (
        <Piece key={index} colour={opposite(colour)} kind={kind} />
      ))}
    </span>
  );
}
