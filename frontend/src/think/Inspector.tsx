import type { SearchNode, Term } from "../api/wire";
import { Board } from "../board/Board";
import { withFigurines } from "../board/figurines";
import { movesText } from "../board/notation";
import { scoreText } from "../learn/notation";
import { listText } from "../words/format";
import type { PlainKey } from "../words/say";
import { t } from "../words/say";
import { explain } from "./explain";
import { type Located, movesTo } from "./search";

/** The selected node's position, and where its score came from. */
export function Inspector({ at }: { at: Located }) {
  const { node } = at;
  const line = movesTo(at).flatMap((move) => move.san ?? []);
  const sure = (bound: SearchNode["alpha"]) => (bound ? scoreText(bound) : "none");
  return (
    <section class="card think-inspector" aria-label={t("think.selectedPosition")}>
      <Board fen={node.fen} lastMove={node.uci} check={node.check} />
      <div aria-live="polite" aria-atomic="true">
        <h2>
          {line.length > 0
            ? withFigurines(t("think.after", { moves: movesText(line) }))
            : t("think.theStart")}
        </h2>
        <p>{withFigurines(explain(at))}</p>
        {!node.cut && (node.alpha || node.beta) && (
          <p class="hint think-window">
            {t("think.window", { alpha: sure(node.alpha), beta: sure(node.beta) })}
          </p>
        )}
      </div>
    </section>
  );
}

/** The API knows a term by its English name. */
const termKeys: Record<Term["name"], PlainKey> = {
  Material: "term.material",
  "Piece placement": "term.placement",
  "Bishop pair": "term.bishopPair",
  Mobility: "term.mobility",
  "Piece activity": "term.activity",
  "Pawn structure": "term.pawns",
  "Passed pawns": "term.passed",
  "King safety": "term.king",
  Threats: "term.threats",
  "Right to move": "term.tempo",
  "Kind of ending": "term.ending",
};

const termName = (name: Term["name"]) => t(termKeys[name]);

/** The static evaluation of a position, term by term. */
export function Terms({ evaluation }: Pick<SearchNode, "evaluation">) {
  // Bars share a scale of at least a pawn, so that small terms look small.
  const scale = Math.max(100, ...evaluation.terms.map(({ cp }) => Math.abs(cp)));
  const counted = evaluation.terms.filter(({ cp }) => cp !== 0);
  const even = evaluation.terms.filter(({ cp }) => cp === 0).map(({ name }) => termName(name));
  return (
    <section class="card think-terms">
      <h2>{t("think.whatTheEvaluationSees")}</h2>
      <p class="hint">{t("think.termsHint")}</p>
      <table aria-label={t("think.evaluationTerms")}>
        <tbody>
          {counted.map(({ name, cp }) => (
            <tr key={name}>
              <th scope="row">{termName(name)}</th>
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
            <th scope="row">{t("think.total")}</th>
            <td>{scoreText(evaluation)}</td>
          </tr>
        </tfoot>
      </table>
      {even.length > 0 && <p class="hint">{t("think.zeroTerms", { terms: listText(even) })}</p>}
    </section>
  );
}
