import { colorName, plural } from "../../game/words";
import { scoreText } from "../notation";
import type { SearchNode } from "../types";
import type { Located } from "./search";

const boundSigns = { atMost: "≤ ", atLeast: "≥ " };
const boundWords = { atMost: "at most ", atLeast: "at least " };

/** White looks for the largest score, and Black for the smallest. */
export const goalOf = (node: SearchNode) => (node.turn === "white" ? "max" : "min");

export function nodeScore({ score, bound }: SearchNode): string {
  return score ? (bound ? boundSigns[bound] : "") + scoreText(score) : "cut";
}

/** Why the rest of a node's moves were cut, with the minus sign that the tree's own scores have. */
export const cutoffText = (node?: SearchNode) => node?.cutoff?.replace(/-(?=\d)/g, "−") ?? "";

/** Where a node's score came from, or why it has none. */
export function explain({ node, ancestors }: Located): string {
  if (!node.score) return `The search never looked at this move. ${cutoffText(ancestors.at(-1))}`;
  const score = (node.bound ? boundWords[node.bound] : "") + scoreText(node.score);
  if (node.ending) {
    const ending = node.ending === "checkmate" ? "checkmate" : "a draw";
    return `The game is over here: it is ${ending}, which scores ${score}.`;
  }
  if (node.branches === 0) {
    return `The search looks no deeper, so it judges the position as it stands: ${score}.`;
  }
  const extreme = node.turn === "white" ? "largest" : "smallest";
  const choice = `${colorName(node.turn)} has ${plural(node.branches, "move")}, and takes the ${extreme} score: ${score}.`;
  if (node.cutoff) return `${choice} ${cutoffText(node)}`;
  return node.bound
    ? `${choice} The exact score cannot change the choice above, so it is not worked out.`
    : choice;
}
