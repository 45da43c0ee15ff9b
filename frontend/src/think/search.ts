import { request } from "../api/client";
import type { Algorithm, SearchNode, SearchTree, Variant } from "../api/wire";
import { withRoute } from "../learn/api";

export interface Search {
  fen: string;
  variant: Variant;
  depth: number;
  algorithm: Algorithm;
}

/** A node with the nodes above it, from the root down. */
export interface Located {
  node: SearchNode;
  ancestors: SearchNode[];
}

/** A tree of no more nodes than this is shown whole from the start. */
const wholeTreeNodes = 40;

export const isSmall = (tree: SearchTree) => tree.searches.minimax.nodes <= wholeTreeNodes;

export function movesTo({ node, ancestors }: Located): SearchNode[] {
  return [...ancestors, node].slice(1);
}

function fetchPart({ fen, variant, ...settings }: Search, path: string, open: number, signal: AbortSignal) {
  return request<SearchTree>(withRoute("search-tree", { fen, variant }, { ...settings, path, open }), {
    signal,
  });
}

/** The root and its children, or everything if there is little. */
export async function fetchTree(search: Search, signal: AbortSignal): Promise<SearchTree> {
  const top = await fetchPart(search, "", 1, signal);
  return isSmall(top) && search.depth > 1 ? fetchPart(search, "", search.depth, signal) : top;
}

export async function fetchChildren(search: Search, at: Located, signal: AbortSignal) {
  const path = movesTo(at).map((move) => move.uci);
  return (await fetchPart(search, path.join(" "), 1, signal)).node.children;
}
