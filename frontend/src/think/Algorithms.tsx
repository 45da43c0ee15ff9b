import type { Algorithm, SearchTree } from "../api/wire";
import { withFigurines } from "../board/figurines";
import { leftToRight, moveText } from "../board/notation";
import { scoreText } from "../learn/notation";
import { Choice } from "../ui/forms";
import type { PlainKey, Tag } from "../words/say";
import { rich, t } from "../words/say";

const algorithms: Record<Algorithm, { name: PlainKey; idea: PlainKey }> = {
  minimax: {
    name: "think.minimax",
    idea: "think.minimaxIdea",
  },
  alphabeta: {
    name: "think.alphaBeta",
    idea: "think.alphaBetaIdea",
  },
  ordered: {
    name: "think.ordered",
    idea: "think.orderedIdea",
  },
};

const b: Tag = (text) => <b>{text}</b>;

interface Props {
  /** Absent while the searches run. */
  searches?: SearchTree["searches"];
  value: Algorithm;
  onChange(algorithm: Algorithm): void;
}

/** The three searches side by side: the same score, from fewer and fewer nodes. */
export function Algorithms({ searches, value, onChange }: Props) {
  const options = (Object.keys(algorithms) as Algorithm[]).map((algorithm) => {
    const found = searches?.[algorithm];
    const share = found ? found.nodes / searches.minimax.nodes : 0;
    return {
      value: algorithm,
      label: (
        <span class="algorithm">
          <strong>{t(algorithms[algorithm].name)}</strong>{" "}
          <span>
            {found ? rich("think.nodes", { count: found.nodes, b }) : rich("think.nodesUnknown", { b })}
          </span>{" "}
          <span class="algorithm-bar">
            <span style={{ width: `${100 * share}%` }} />
          </span>
          <span>
            {found ? withFigurines(leftToRight(`${moveText(found.san)}, ${scoreText(found.score)}`)) : "…"}
          </span>
        </span>
      ),
    };
  });
  return (
    <div class="stack think-algorithms">
      <Choice label={t("think.search")} options={options} value={value} onChange={onChange} />
      <p>{t(algorithms[value].idea)}</p>
    </div>
  );
}
