import type { PieceKind } from "tessera-chess";
import { Dialog } from "../ui/controls";
import type { Offer } from "./Board";
import { Piece } from "./Pieces";

const ORDER: PieceKind[] = ["queen", "rook", "bishop", "knight"];

export function Promotion<M extends Offer>(props: { moves: M[]; onChoose: (move?: M) => void }) {
  const colour = props.moves[0].to.endsWith("8") ? "white" : "black";
  return (
    <Dialog title="Promote to" onClose={() => props.onChoose()}>
      <div class="promotion">
        {ORDER.map((kind) => {
          const move = props.moves.find(({ promotion }) => promotion === kind);
          return (
            move && (
              <button key={kind} type="button" onClick={() => props.onChoose(move)}>
                <Piece colour={colour} kind={kind} />
              </button>
            )
          );
        })}
      </div>
    </Dialog>
  );
}
