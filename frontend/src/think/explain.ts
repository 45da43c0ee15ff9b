import type { SearchNode } from "../api/wire";
import { scoreText } from "../learn/notation";
import { sentences } from "../words/format";
import { t } from "../words/say";
import type { Located } from "./search";

const boundSigns = { atMost: "≤ ", atLeast: "≥ " };

export function nodeScore({ score, bound }: SearchNode): string {
  return score ? (bound ? boundSigns[bound] : "") + scoreText(score) : t("think.cut");
}

/** Why the rest of a node's moves were cut. */
export function cutoffText(node?: SearchNode): string {
  if (!node?.cutoffBy) return "";
  const { san, skipped, gets, assured } = node.cutoffBy;
  return t("think.cutoff", {
    turn: node.turn,
    move: san,
    skipped,
    score: scoreText(gets),
    assured: scoreText(assured),
  });
}

/** Where a node's score came from, or why it has none. */
export function explain({ node, ancestors }: Located): string {
  if (!node.score) return sentences(t("think.neverLooked"), cutoffText(ancestors.at(-1)));
  const { turn, branches, bound, ending } = node;
  const score = scoreText(node.score);
  if (ending) return t("think.gameOver", { ending, bound, score });
  if (branches === 0) return t("think.leaf", { bound, score });
  return sentences(
    t("think.choice", { turn, branches, bound, score }),
    cutoffText(node) || (bound && t("think.inexact")),
  );
}
