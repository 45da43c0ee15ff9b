import { Choice } from "../../ui/forms";
import { scoreText } from "../notation";
import type { Algorithm, SearchTree } from "../types";

const algorithms: Record<Algorithm, { name: string; idea: string }> = {
  minimax: {
    name: "Minimax",
    idea: "Minimax tries every move and every reply. It judges the positions at the far end, and passes the scores back: White takes the largest (max), and Black the smallest (min).",
  },
  alphabeta: {
    name: "Alpha-beta",
    idea: "Alpha-beta remembers what each side is already sure of. Once one reply shows that a move is no better than that, the other replies cannot matter, and it cuts them.",
  },
  ordered: {
    name: "Alpha-beta with move ordering",
    idea: "The sooner a good move is found, the more alpha-beta can cut. So this search tries the likeliest moves first.",
  },
};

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
          <strong>{algorithms[algorithm].name}</strong>{" "}
          <span>
            <b>{found?.nodes.toLocaleString("en") ?? "…"}</b> nodes
          </span>{" "}
          <span class="algorithm-bar">
            <span style={{ width: `${100 * share}%` }} />
          </span>
          <span>{found ? `${found.san}, ${scoreText(found.score)}` : "…"}</span>
        </span>
      ),
    };
  });
  return (
    <div class="stack think-algorithms">
      <Choice label="Search" options={options} value={value} onChange={onChange} />
      <p>{algorithms[value].idea}</p>
    </div>
  );
}
