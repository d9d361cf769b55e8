import type { ComponentChildren } from "preact";
import { Scroller } from "../board/moves";
import { inLine } from "../ui/words";
import { childrenIn, lineOn, START, type Tree, type TreeNode } from "./tree";

/** The moves as running text, with each variation set in under the move that it replaces. */
export function Variations({
  tree,
  at,
  onChoose,
}: {
  tree: Tree;
  at: number;
  onChoose: (id: number) => void;
}) {
  const children = childrenIn(tree);
  const draw = (first: TreeNode | undefined): ComponentChildren[] => {
    let isBroken = true;
    return lineOn(children, first).flatMap((node) => {
      const [main, ...others] = children(node.parent);
      const variations = node === main ? others : [];
      const text = inLine(node.step, isBroken);
      isBroken = variations.length > 0;
      const prose = node.comment?.replace(/\[%[^\]]*\]/g, "").trim();
      return [
        <button
          key={node.id}
          type="button"
          class="move"
          tabIndex={node.id === (at || children(START)[0].id) ? 0 : -1}
          aria-current={node.id === at}
          onClick={() => onChoose(node.id)}
        >
          {text}
        </button>,
        prose && (
          <small key={`on ${node.id}`} class="quiet">
            {prose}
          </small>
        ),
        ...variations.map((other) => (
          <div key={other.id} class="variation">
            {draw(other)}
          </div>
        )),
      ];
    });
  };
  return (
    <Scroller kind="variations" label="Moves and variations" current={at}>
      {tree.nodes.length === 0 ? (
        <p class="quiet">Move the pieces, or open a FEN or PGN.</p>
      ) : (
        draw(children(START)[0])
      )}
    </Scroller>
  );
}
