// A board's moves and variations. Each change gives a new tree.

import type { ParsedGame, ParsedMove, PgnGame, PgnMove, Step } from "tessera-chess";
import type { Stored } from "../store/records";

export type Tree = Stored<"boards">;
export type TreeNode = Tree["nodes"][number];
export const START = 0;

export function emptyTree(title: string, fen: string, chess960: boolean): Tree {
  return { title, fen, chess960, tags: {}, result: "*", nodes: [], updated: 0 };
}

/** A node of the main line gets the number of its move as its id, so a review can point at it. */
export function treeOf(title: string, { fen, chess960, tags, comment, result, moves }: ParsedGame): Tree {
  const nodes: TreeNode[] = [];
  const lines: [readonly ParsedMove[], number][] = [[moves, START]];
  for (const [line, from] of lines) {
    let parent = from;
    for (const move of line) {
      nodes.push({
        id: nodes.length + 1,
        parent,
        step: bare(move),
        comment: move.comment,
        glyphs: move.glyphs?.slice(),
      });
      for (const variation of move.variations) lines.push([variation, parent]);
      parent = nodes.length;
    }
  }
  return { title, fen, chess960, tags, comment, result, nodes, updated: 0 };
}

export function pgnOf(tree: Tree): PgnGame {
  const children = childrenIn(tree);
  const lineFrom = (first: TreeNode | undefined): PgnMove[] =>
    lineOn(children, first).map((node) => {
      const [main, ...others] = children(node.parent);
      return {
        move: node.step.san,
        comment: node.comment,
        glyphs: node.glyphs,
        variations: node === main ? others.map(lineFrom) : [],
      };
    });
  const { fen, chess960, tags, comment, result } = tree;
  return { fen, chess960, tags, comment, result, moves: lineFrom(children(START)[0]) };
}

export type Children = (id: number) => readonly TreeNode[];

export function childrenIn({ nodes }: Tree): Children {
  const byParent = new Map<number, TreeNode[]>();
  for (const node of nodes) byParent.set(node.parent, [...(byParent.get(node.parent) ?? []), node]);
  return (id) => byParent.get(id) ?? [];
}

/** `first`, and the main line after it. */
export function lineOn(children: Children, first: TreeNode | undefined): TreeNode[] {
  const line = [];
  for (let node = first; node; node = children(node.id)[0]) line.push(node);
  return line;
}

/** The nodes that lead to `id`. There are none if it is the start, or unknown. */
export function pathTo({ nodes }: Tree, id: number): TreeNode[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const path = [];
  for (let node = byId.get(id); node && byId.delete(node.id); node = byId.get(node.parent)) path.push(node);
  return path.reverse();
}

/** Plays `steps` from a node, along the moves that are there or as a new variation. Gives the node reached. */
export function extended(tree: Tree, from: number, steps: readonly Step[]): [Tree, number] {
  let [{ nodes }, at] = [tree, from];
  for (const step of steps) {
    const known = nodes.find((node) => node.parent === at && node.step.san === step.san);
    const id = known?.id ?? 1 + nodes.reduce((highest, node) => Math.max(highest, node.id), START);
    if (!known) nodes = [...nodes, { id, parent: at, step: bare(step) }];
    at = id;
  }
  return [nodes === tree.nodes ? tree : { ...tree, nodes }, at];
}

/** Makes the line through `id` the main line. */
export function promoted(tree: Tree, id: number): Tree {
  const path = pathTo(tree, id);
  return { ...tree, nodes: [...path, ...tree.nodes.filter((node) => !path.includes(node))] };
}

/** Without `id` and all that follows it. */
export function pruned(tree: Tree, id: number): Tree {
  const children = childrenIn(tree);
  const gone = new Set([id]);
  for (const parent of gone) for (const child of children(parent)) gone.add(child.id);
  return { ...tree, nodes: tree.nodes.filter((node) => !gone.has(node.id)) };
}

function bare({ number, san, uci, from, to, fen, check }: Step): Step {
  return { number, san, uci, from, to, fen, check };
}
