import type { Move, PgnMove, PgnTree } from "../api/wire";
import type { Route } from "../learn/api";

/** A position in a game with variations. Its first child continues its line; the others branch off. */
export interface TreeNode {
  readonly fen: string;
  readonly parent: TreeNode | null;
  readonly children: MoveNode[];
}

export interface MoveNode extends TreeNode, Omit<PgnMove, "fen" | "variations"> {
  readonly parent: TreeNode;
}

export interface GameTree extends Omit<PgnTree, "moves"> {
  readonly root: TreeNode;
}

export function isMove(node: TreeNode): node is MoveNode {
  return node.parent !== null;
}

export function fromPgn({ moves, ...header }: PgnTree): GameTree {
  const root: TreeNode = { fen: header.initialFen, parent: null, children: [] };
  graft(root, moves);
  return { ...header, root };
}

function graft(start: TreeNode, line: PgnMove[]): void {
  let parent = start;
  for (const { variations = [], ...move } of line) {
    const node: MoveNode = { ...move, parent, children: [] };
    parent.children.push(node);
    for (const variation of variations) graft(parent, variation);
    parent = node;
  }
}

export function toPgn({ root, ...header }: GameTree): PgnTree {
  return { ...header, moves: root.children[0] ? pgnLine(root.children[0]) : [] };
}

function pgnLine(first: MoveNode): PgnMove[] {
  return lineFrom(first).map((node) => {
    const { parent: _parent, children: _children, ...move } = node;
    const variations = alternatives(node).map(pgnLine);
    return variations.length > 0 ? { ...move, variations } : move;
  });
}

/** The variations that are printed after node: its siblings, if it is the one that continues the line. */
export function alternatives(node: MoveNode): MoveNode[] {
  const [main, ...others] = node.parent.children;
  return main === node ? others : [];
}

/** first, and the moves that continue its line to the end. */
export function lineFrom(first: MoveNode | undefined): MoveNode[] {
  const line: MoveNode[] = [];
  for (let node = first; node; node = node.children[0]) line.push(node);
  return line;
}

export function mainLineEnd({ root }: GameTree): TreeNode {
  return lineFrom(root.children[0]).at(-1) ?? root;
}

/** The way to a node: which child to take at each step from the root. */
export function cursorOf(node: TreeNode): number[] {
  return pathTo(node).map((move) => move.parent.children.indexOf(move));
}

export function nodeAt({ root }: GameTree, cursor: number[]): TreeNode {
  return cursor.reduce((node, index) => node.children[index] ?? node, root);
}

/** The moves that lead from the root to node. */
export function pathTo(node: TreeNode): MoveNode[] {
  const path: MoveNode[] = [];
  for (let at = node; isMove(at); at = at.parent) path.push(at);
  return path.reverse();
}

export function routeTo(tree: GameTree, node: TreeNode): Route {
  return { fen: tree.initialFen, variant: tree.variant, moves: pathTo(node).map((move) => move.uci) };
}

/** The node that move leads to from parent. A move that is already there is not added twice. */
export function addMove(parent: TreeNode, { uci, san, fen, check }: Move): MoveNode {
  const known = parent.children.find((child) => child.uci === uci);
  if (known) return known;
  const node: MoveNode = { uci, san, fen, check, parent, children: [] };
  parent.children.push(node);
  return node;
}

export function isMainLine(node: TreeNode): boolean {
  return pathTo(node).every((move) => move.parent.children[0] === move);
}

export function makeMainLine(node: TreeNode): void {
  for (const move of pathTo(node)) {
    detach(move);
    move.parent.children.unshift(move);
  }
}

/** Takes node, and all that follows it, out of its tree. */
export function detach(node: MoveNode): void {
  const siblings = node.parent.children;
  siblings.splice(siblings.indexOf(node), 1);
}

/** The move played instead of node, step places further down the list of them. */
export function sibling(node: TreeNode, step: number): MoveNode | undefined {
  return isMove(node) ? node.parent.children[node.parent.children.indexOf(node) + step] : undefined;
}
