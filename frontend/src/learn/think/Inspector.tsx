import { Board } from "../../board/Board";
import { scoreText } from "../notation";
import type { SearchNode } from "../types";
import { explain } from "./explain";
import { type Located, movesTo } from "./search";

/** The selected node's position, and where its score came from. */
export function Inspector({ at }: { at: Located }) {
  const { node } = at;
  const line = movesTo(at).map((move) => move.san);
  const sure = (bound: SearchNode["alpha"]) => (bound ? scoreText(bound) : "nothing yet");
  return (
    <section class="card think-inspector" aria-label="Selected position">
      <Board fen={node.fen} lastMove={node.uci} check={node.check} />
      <div aria-live="polite" aria-atomic="true">
        <h2>{line.length > 0 ? `After ${line.join(" ")}` : "The start"}</h2>
        <p>{explain(at)}</p>
        {!node.cut && (node.alpha || node.beta) && (
          <p class="hint think-window">
            On arriving here, White is sure of {sure(node.alpha)} (alpha), and Black of {sure(node.beta)}{" "}
            (beta).
          </p>
        )}
      </div>
    </section>
  );
}

/** The static evaluation of a position, term by term. */
export function Terms({ evaluation }: Pick<SearchNode, "evaluation">) {
  if (!evaluation) return null;
  // Bars share a scale of at least a pawn, so that small terms look small.
  const scale = Math.max(100, ...evaluation.terms.map(({ cp }) => Math.abs(cp)));
  const counted = evaluation.terms.filter(({ cp }) => cp !== 0);
  const even = evaluation.terms.filter(({ cp }) => cp === 0).map(({ name }) => name.toLowerCase());
  return (
    <section class="card think-terms">
      <h2>What the evaluation sees</h2>
      <p class="hint">In pawns, without looking ahead. Above zero is good for White.</p>
      <table aria-label="Evaluation terms">
        <tbody>
          {counted.map(({ name, cp }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <span class="term-bar">
                  <span
                    class={cp < 0 ? "black" : "white"}
                    style={{ width: `${(50 * Math.abs(cp)) / scale}%` }}
                  />
                </span>
                {scoreText({ cp })}
              </td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <td>{scoreText(evaluation)}</td>
          </tr>
        </tfoot>
      </table>
      {even.length > 0 && <p class="hint">Zero here: {even.join(", ")}.</p>}
    </section>
  );
}
