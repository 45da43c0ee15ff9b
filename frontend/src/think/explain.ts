import type { Color, Score, SearchNode } from "../api/wire";
import { moveText } from "../board/notation";
import { opposite } from "../board/position";
import { leader, scoreText } from "../learn/notation";
import { sentences } from "../words/format";
import { t } from "../words/say";
import type { Located } from "./search";

const boundSigns = { atMost: "≤ ", atLeast: "≥ " };

export function nodeScore({ score, bound }: SearchNode): string {
  return score ? (bound ? boundSigns[bound] : "") + scoreText(score) : t("think.cut");
}

/** What a score promises the player of color: to mate, to be mated, or just so many pawns. */
function prospect(score: Score, color: Color, turn: Color) {
  if ("cp" in score) return "pawns";
  return leader(score, turn) === color ? "mates" : "mated";
}

/** Why the rest of a node's moves were cut. */
export function cutoffText(node?: SearchNode): string {
  if (!node?.cutoffBy) return "";
  const { turn } = node;
  const { san, skipped, gets, assured } = node.cutoffBy;
  const other = opposite(turn);
  return sentences(
    t("think.cutoffGets", {
      turn,
      move: moveText(san),
      prospect: prospect(gets, turn, turn),
      score: scoreText(gets),
    }),
    t("think.cutoffAssured", {
      side: other,
      prospect: prospect(assured, other, turn),
      score: scoreText(assured),
    }),
    t("think.cutoffSkips", { turn, skipped }),
  );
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
