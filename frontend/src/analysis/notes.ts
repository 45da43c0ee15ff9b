import { commandsIn, commentText } from "../learn/notation";
import { type GameTree, isMove, type TreeNode } from "./tree";

/** What a person can write about a move, or at the start about the whole game. */
export interface Notes {
  before: string;
  after: string;
  /** One of signs, or 0 for none. */
  sign: number;
}

/** The NAGs that judge a move, from !! to ??. A move has one at most. */
export const signs = [3, 1, 5, 6, 2, 4];

export const noNotes: Notes = { before: "", after: "", sign: 0 };

export function readNotes(tree: GameTree, node: TreeNode): Notes {
  if (!isMove(node)) return { ...noNotes, after: commentText(tree.comments) };
  return {
    before: commentText(node.before),
    after: commentText(node.comments),
    sign: node.nags?.find((nag) => signs.includes(nag)) ?? 0,
  };
}

/** Comments that say text, and still have their commands, such as a clock's reading. */
function reworded(comments: string[] | undefined, text: string): string[] | undefined {
  if (text === commentText(comments)) return comments;
  // PGN cannot hold a closing brace, and what is shown should be what is shared.
  const prose = text.replaceAll("{", "(").replaceAll("}", ")").trim();
  const comment = [...commandsIn(comments), prose].join(" ").trim();
  return comment ? [comment] : undefined;
}

export function writeNotes(tree: GameTree, node: TreeNode, { before, after, sign }: Notes): void {
  if (!isMove(node)) {
    tree.comments = reworded(tree.comments, after);
    return;
  }
  node.before = reworded(node.before, before);
  node.comments = reworded(node.comments, after);
  const others = node.nags?.filter((nag) => !signs.includes(nag)) ?? [];
  node.nags = sign ? [sign, ...others] : others;
}
