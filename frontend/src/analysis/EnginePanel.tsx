import { engineHelp } from "../api/club";
import { useLoad } from "../api/useLoad";
import type { Lines, Position, Result, Score } from "../api/wire";
import { preference } from "../app/preferences";
import { withFigurines } from "../board/figurines";
import { turnOf } from "../board/position";
import { resultText } from "../game/words";
import type { Route } from "../learn/api";
import { readStream, withRoute } from "../learn/api";
import { EngineName } from "../learn/EngineName";
import { leader, lineOf, scoreText, scoreWords } from "../learn/notation";
import { Failure } from "../ui/Failure";
import { t } from "../words/say";

const engineOn = preference("engine", true);

/** Long enough that stepping through a game does not start a search at every move. */
const searchDelayMs = 120;
const shownPlies = 10;

function finalRating({ winner }: Result): { win: number; score: Score } {
  return winner ? { win: winner === "white" ? 100 : 0, score: { mate: 0 } } : { win: 50, score: { cp: 0 } };
}

/** Searches a position, once the server has said that there is something to search. */
export function useEngine(route: Route, position: Position | undefined) {
  const on = engineOn.value && engineHelp.value;
  const wanted = on && !!position && position.legal.length > 0;
  const search = useLoad<Lines>(
    async (signal, show) => {
      if (wanted) await readStream(withRoute("analysis", route), { signal }, "done", show);
      return undefined;
    },
    [position, wanted],
    searchDelayMs,
  );
  // The bar keeps its last height until there is a new one, so that it moves once and not twice.
  const searched = on && !search.error ? search.latest?.lines[0] : undefined;
  const rating = position?.result && position.legal.length === 0 ? finalRating(position.result) : searched;
  return { ...search, lines: search.value, rating, over: position?.legal.length === 0 };
}

interface Props {
  engine: ReturnType<typeof useEngine>;
  fen: string;
  result?: Result | null;
  onPlay(uci: string): void;
}

function BestLines({ engine, fen, onPlay }: Props) {
  if (!engineHelp.value) return <p class="engine-result muted">{t("learn.helpIsOff")}</p>;
  if (engine.error) return <Failure of={engine} />;
  if (!engine.lines) {
    return (
      <div class="engine-waiting" aria-hidden="true">
        <span />
        <span />
        <span />
      </div>
    );
  }
  return (
    <ol aria-label={t("analysis.bestLines")}>
      {engine.lines.lines.map(({ score, moves }, rank) => (
        <li key={rank}>
          <button type="button" onClick={() => moves[0] && onPlay(moves[0].uci)}>
            <span class={`score-chip ${leader(score, turnOf(fen))}`}>{scoreText(score)}</span>{" "}
            <span class="engine-line">{withFigurines(lineOf(moves.slice(0, shownPlies)))}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function EnginePanel(props: Props) {
  const { engine, fen, result } = props;
  const on = engineOn.value;
  const best = engine.lines?.lines[0];
  const idle = !on || !engineHelp.value || engine.over || engine.error;
  return (
    <section class="card flush engine" aria-label={t("analysis.computerAnalysis")}>
      <div class="engine-head">
        <strong>
          {best
            ? scoreWords(best.score, turnOf(fen))
            : idle
              ? t("analysis.computerAnalysis")
              : t("analysis.thinking")}
        </strong>
        {engine.lines && (
          <span class={engine.done ? "hint" : "hint engine-busy"}>
            {t("learn.depth", { depth: engine.lines.depth })}
          </span>
        )}

        <input
          type="checkbox"
          class="engine-switch"
          aria-label={t("analysis.showTheBestLines")}
          checked={on}
          onChange={() => {
            engineOn.value = !on;
          }}
        />
      </div>
      {result && (
        <p class="engine-result" role="status">
          {resultText(result, turnOf(fen))}
        </p>
      )}
      {on && !engine.over && <BestLines {...props} />}
      {!idle && <EngineName of={engine.latest} />}
    </section>
  );
}
