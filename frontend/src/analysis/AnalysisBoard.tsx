import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { announce, toastError } from "../app/announce";
import { Board } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { MoveNav } from "../board/MoveNav";
import { opposite } from "../board/position";
import { GameLayout } from "../game/GameLayout";
import { useOpeningText } from "../game/opening";
import { spokenMove } from "../game/words";
import { EvalBar } from "../learn/EvalBar";
import { ExampleTask } from "../learn/ExampleTask";
import { examples } from "../learn/examples";
import { gameDetails, playerNames, tagValue } from "../learn/notation";
import { arrow, lastMoveOf } from "../learn/shapes";
import { playerStrips } from "../learn/strips";
import { Failure } from "../ui/Failure";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { EnginePanel, useEngine } from "./EnginePanel";
import { Tools } from "./Tools";
import { lineFrom, pathTo } from "./tree";
import { Variations } from "./Variations";

const positionDelayMs = 50;
/** Safari refuses a page that rewrites its address more than 100 times in 30 seconds. */
const saveDelayMs = 300;

export function AnalysisBoard({ analysis }: { analysis: Analysis }) {
  const { tree, route } = analysis;
  const node = analysis.node.value;
  const revision = analysis.revision.value;
  const orientation = analysis.orientation.value;
  const path = pathTo(node);
  const move = path.at(-1);
  const line = [tree.root, ...path, ...lineFrom(node.children[0])];

  const loading = useLoad((signal) => analysis.position(node, signal), [node], positionDelayMs);
  const position = analysis.knownPosition(node);
  const [revealed, setRevealed] = useState(false);
  // An example is there to be solved, so the computer keeps quiet about it until it is asked.
  const example =
    revealed || position?.result ? undefined : examples().find(({ fen }) => fen === tree.initialFen);
  const engine = useEngine(route, example ? undefined : position);
  const best = engine.lines?.lines[0]?.moves[0]?.uci;
  const shapes = useMemo(() => (best ? [arrow(best, "paleBlue")] : []), [best]);

  // An edit is saved before it is seen, so that no reload can lose it. Stepping through moves can wait.
  const savedRevision = useRef(revision);
  useLayoutEffect(() => {
    if (savedRevision.current !== revision) {
      savedRevision.current = revision;
      return analysis.save();
    }
    const timer = setTimeout(() => analysis.save(), saveDelayMs);
    return () => clearTimeout(timer);
  }, [node, revision, orientation]);

  useEffect(() => {
    if (move) announce(spokenMove(move.san));
  }, [move]);

  const play = (uci: string) => analysis.play(uci).catch(toastError);
  const opening = useOpeningText((position ?? loading.latest)?.opening);
  const named = tagValue(tree.tags, "White") || tagValue(tree.tags, "Black");
  const game = { names: playerNames(tree.tags), initialFen: tree.initialFen, moves: path };

  return (
    <GameLayout
      title={t("common.analysisBoard")}
      {...(named ? playerStrips(game, path.length, orientation) : {})}
      gauge={<EvalBar rating={engine.rating} orientation={orientation} />}
      board={
        <Board
          fen={node.fen}
          orientation={orientation}
          legal={position?.legal}
          lastMove={lastMoveOf(move)}
          check={position?.check ?? move?.check}
          shapes={shapes}
          onMove={play}
        />
      }
      extra={<Tools analysis={analysis} over={!!position?.result} />}
    >
      <Failure of={loading} />
      {example ? (
        <ExampleTask example={example} onReveal={() => setRevealed(true)} />
      ) : (
        <EnginePanel engine={engine} fen={node.fen} result={position?.result} onPlay={play} />
      )}
      <section class="card flush moves-card grow" aria-label={t("common.moves")}>
        <p class="opening" title={opening}>
          {opening || gameDetails(tree.tags) || t("common.moves")}
        </p>
        <Variations analysis={analysis} />
      </section>
      <div class="card flush learn-nav">
        <MoveNav
          ply={path.length}
          plies={line.length - 1}
          onPly={(ply) => analysis.show(line[ply])}
          onFlip={() => {
            analysis.orientation.value = opposite(orientation);
          }}
        />
      </div>
      <MoveInput fen={node.fen} onMove={(text) => analysis.play(text)} />
    </GameLayout>
  );
}
