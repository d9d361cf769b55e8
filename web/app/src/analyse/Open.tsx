// Opening a pasted position or game, or a board from before.

import { Trash } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Rules } from "tessera-chess";
import { removeWithUndo } from "../library/games";
import { shelves, write } from "../store/store";
import { linkTo, visit } from "../ui/address";
import { Dialog, Tool } from "../ui/controls";
import { capitalised, counted, dotted, messageOf } from "../ui/words";
import { emptyTree, type Tree, treeOf } from "./tree";

/** A FEN is one line whose first word has the ranks of a board. */
const FEN = /^(?:FEN:?\s*)?((?:\w+\/){2,}.*)$/i;

function openNew(tree: Tree): void {
  const board = Date.now().toString(36);
  write([{ shelf: "boards", key: linkTo({ board }).slice(1), value: { ...tree, updated: Date.now() } }]);
  visit(linkTo({ tab: "analyse", board }));
}

export function Open({ rules, onClose }: { rules: Rules; onClose: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [refusal, setRefusal] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const text = field.current?.value.trim() ?? "";
    const fen = text.match(FEN)?.[1];
    try {
      if (fen) {
        visit(linkTo({ tab: "analyse", fen: rules.position({ fen }).fen }));
      } else {
        const game = rules.parsePgn(text);
        openNew(
          treeOf(game.tags.White ? `${game.tags.White} – ${game.tags.Black ?? "?"}` : "Pasted game", game),
        );
      }
      onClose();
    } catch (error) {
      setRefusal(capitalised(messageOf(error)));
    }
  };
  const boards = [...shelves.boards.value].sort(([, first], [, second]) => second.updated - first.updated);
  return (
    <Dialog title="Open" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <textarea
          ref={field}
          rows={3}
          required
          aria-label="FEN or PGN"
          placeholder="Paste a FEN or a PGN"
          spellcheck={false}
          onInput={() => setRefusal("")}
        />
        {refusal && (
          <p class="error" role="alert">
            {refusal}
          </p>
        )}
        <div class="row">
          <button type="submit" class="button primary grow">
            Analyse it
          </button>
          <button
            type="button"
            class="button grow"
            onClick={() => openNew(emptyTree("Analysis board", rules.position().fen, false))}
          >
            New board
          </button>
        </div>
      </form>
      {boards.length > 0 && (
        <ul class="card list" aria-label="Earlier boards">
          {boards.map(([key, value]) => (
            <li key={key} class="row">
              <a class="entry" href={`${linkTo({ tab: "analyse" })}&${key}`} onClick={onClose}>
                <span class="grow clipped">{value.title}</span>
                <small class="quiet">
                  {dotted(counted(value.nodes.length, "move"), new Date(value.updated).toLocaleDateString())}
                </small>
              </a>
              <Tool
                icon={Trash}
                label={`Remove ${value.title}`}
                onClick={() => {
                  onClose();
                  removeWithUndo("Removed the board.", [{ shelf: "boards", key, value }]);
                }}
              />
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
