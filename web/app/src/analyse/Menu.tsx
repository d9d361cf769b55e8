// What can be done with the board, and with the move that is shown.

import type { Rules } from "tessera-chess";
import { notify, offerUndo } from "../shell/notices";
import { write } from "../store/store";
import { linkTo } from "../ui/address";
import { Dialog } from "../ui/controls";
import { download } from "../ui/download";
import { numbered } from "../ui/words";
import { pgnOf, promoted, pruned, type Tree, type TreeNode } from "./tree";

interface Props {
  rules: Rules;
  tree: Tree;
  here?: TreeNode;
  fen: string;
  storeKey: string;
  onChange: (tree: Tree, node: number) => void;
  onClose: () => void;
}

async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ subject: "copied", text: `The ${what} is copied.` });
  } catch {
    notify({
      subject: "copied",
      text: `The browser did not allow copying. Here is the ${what}:`,
      details: [text],
    });
  }
}

export function Menu({ rules, tree, here, fen, storeKey, onChange, onClose }: Props) {
  const pgn = () => rules.writePgn(pgnOf(tree));
  const prune = (node: TreeNode) => {
    onChange(pruned(tree, node.id), node.parent);
    offerUndo(`Deleted ${numbered(node.step)} and what follows.`, () =>
      write([{ shelf: "boards", key: storeKey, value: tree }]),
    );
  };
  const actions: [string, (() => void) | undefined][] = [
    ["Copy the FEN", () => copy("FEN", fen)],
    ["Copy the PGN", () => copy("PGN", pgn())],
    ["Save as PGN", () => download("analysis.pgn", pgn())],
    ["Make this the main line", here && (() => onChange(promoted(tree, here.id), here.id))],
    ["Delete from this move", here && (() => prune(here))],
  ];
  return (
    <Dialog title="This board" onClose={onClose}>
      <a
        class="button primary"
        href={linkTo({ tab: "play", fen, variant: tree.chess960 ? "chess960" : null })}
      >
        Play from here
      </a>
      {actions.map(
        ([label, act]) =>
          act && (
            <button
              key={label}
              type="button"
              class="button"
              onClick={() => {
                onClose();
                act();
              }}
            >
              {label}
            </button>
          ),
      )}
      <small class="quiet">
        Keys: ← → Home End step · ↑ ↓ change variation · M type a move · E engine · F flip
      </small>
    </Dialog>
  );
}
