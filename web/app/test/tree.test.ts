import assert from "node:assert/strict";
import { test } from "node:test";
import { Rules } from "tessera-chess";
import {
  emptyTree,
  extended,
  pathTo,
  pgnOf,
  promoted,
  pruned,
  START,
  type Tree,
  treeOf,
} from "../src/analyse/tree";

const rules = await Rules.load();
const linesOf = (tree: Tree) =>
  tree.nodes
    .map(({ id }) =>
      pathTo(tree, id)
        .map(({ step }) => step.san)
        .join(" "),
    )
    .sort();

test("any tree of moves comes back whole from its PGN", () => {
  let seed = 7;
  const below = (limit: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  for (let round = 0; round < 20; round++) {
    let tree = emptyTree("", round % 2 ? rules.chess960(below(960)) : rules.position().fen, round % 2 === 1);
    for (let edit = 0; edit < 60; edit++) {
      const node = tree.nodes[below(tree.nodes.length + 1)];
      const moves = rules.position({ fen: node?.step.fen ?? tree.fen, chess960: tree.chess960 }).legalMoves;
      if (node && edit % 20 === 19) tree = pruned(tree, node.id);
      else if (node && edit % 5 === 4) tree = promoted(tree, node.id);
      else if (moves.length > 0) [tree] = extended(tree, node?.id ?? START, [moves[below(moves.length)]]);
    }
    const text = rules.writePgn(pgnOf(tree));
    const read = treeOf("", rules.parsePgn(text));
    assert.deepEqual(linesOf(read), linesOf(tree));
    assert.equal(rules.writePgn(pgnOf(read)), text);
  }
});
