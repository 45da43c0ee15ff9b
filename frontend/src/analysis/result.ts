import type { PgnTree, PositionResult } from "../api/wire";
import { type GameTree, isMainLine, isMove, mainLineEnd, type TreeNode, toPgn } from "./tree";

const winningResults = { white: "1-0", black: "0-1" };

/** Tags that describe how the game that was played came to its end. */
const endingTags = ["Termination", "PlyCount"];

/**
 * The result of the main line as it now stands. The tree's own result belongs to the game that was
 * played, which stopped at playedTo. ending is what the rules say of the main line's last position.
 */
export function mainLineResult(
  tree: GameTree,
  playedTo: TreeNode | undefined,
  ending: PositionResult | null | undefined,
): string {
  if (playedTo === mainLineEnd(tree) && tree.result !== "*") return tree.result;
  if (ending) return ending.winner ? winningResults[ending.winner] : "1/2-1/2";
  // Trying moves beyond a resignation does not change who won.
  return playedTo && isMove(playedTo) && isMainLine(playedTo) ? tree.result : "*";
}

/** The tree to export, in which no tag contradicts the main line. */
export function withResult(tree: GameTree, playedTo: TreeNode | undefined, result: string): PgnTree {
  const stale = playedTo === mainLineEnd(tree) ? ["Result"] : ["Result", ...endingTags];
  return { ...toPgn(tree), result, tags: tree.tags.filter(({ name }) => !stale.includes(name)) };
}
