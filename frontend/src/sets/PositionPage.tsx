import { useRef } from "preact/hooks";
import { type Draft, Editor } from "../analysis/Editor";
import { request } from "../api/client";
import { useLoad } from "../api/useLoad";
import { type BestMove, startFen } from "../api/wire";
import { toastError } from "../app/announce";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Board } from "../board/Board";
import { withFigurines } from "../board/figurines";
import { MoveInput } from "../board/MoveInput";
import { movesText } from "../board/notation";
import { turnOf } from "../board/position";
import { GameLayout } from "../game/GameLayout";
import { fetchPosition, playMove, type Route, withRoute } from "../learn/api";
import { checkpoint, usePlace } from "../learn/place";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { addPuzzles, hostPath, setSent } from "./api";
import { ForHosts } from "./gates";

const start: Draft = { fen: startFen, variant: "standard", orientation: "white" };
const computerLevel = 7;

/** A puzzle of the coach's own: first its position, then its answer. Back leads from one to the other. */
export function PositionPage() {
  useTitle(t("sets.ownPosition"));
  const id = new URLSearchParams(route.value.search).get("set") ?? undefined;
  const [line, setLine] = usePlace<Route | null>("answer", null);
  function onDone({ fen, variant }: Draft) {
    checkpoint();
    setLine({ fen, variant, moves: [] });
    scrollTo(0, 0);
  }
  return (
    <ForHosts>
      {line ? (
        <Answer id={id} line={line} setLine={setLine} />
      ) : (
        <Editor
          start={start}
          action={t("sets.toAnswer")}
          onDone={onDone}
          onCancel={() => navigate(id ? hostPath(id) : "host/sets")}
        />
      )}
    </ForHosts>
  );
}

function Answer({ id, line, setLine }: { id?: string; line: Route; setLine(line: Route): void }) {
  const shown = useLoad((signal) => fetchPosition(line, signal), [line.fen, line.moves.join()]);
  const position = shown.latest;
  const solver = turnOf(line.fen);
  const play = async (text: string) => {
    const { move } = await playMove(line, text);
    setLine({ ...line, moves: [...line.moves, move.uci] });
  };
  const asking = useAction(async () => {
    const best = await request<BestMove>(withRoute("bestmove", line, { level: computerLevel }));
    await play(best.uci);
  });
  const sendNow = useRef(false);
  const saving = useAction(async () => {
    const { set } = await addPuzzles(id ? { id } : { name: t("sets.positionName") }, "position", line);
    if (!set) return;
    if (sendNow.current) await setSent(set.id, true).catch(toastError);
    navigate(hostPath(set.id), { replace: true });
  });
  const save = (send: boolean) => () => {
    sendNow.current = send;
    saving.run();
  };
  const cannotSave = !line.moves.length || saving.busy;
  const isOver = !position?.legal.length;

  return (
    <GameLayout
      title={t("sets.playAnswer")}
      board={
        <Board
          fen={position?.fen ?? line.fen}
          orientation={solver}
          legal={shown.value?.legal}
          lastMove={position?.moves.at(-1)?.uci}
          check={position?.check}
          onMove={(uci) => play(uci).catch(toastError)}
        />
      }
    >
      <section class="card stack" aria-label={t("sets.playAnswer")}>
        <h2>{t("sets.playAnswer")}</h2>
        <p class="muted">{t("sets.playAnswerText", { solver })}</p>
        <p class="set-answer" dir="ltr" translate={false} role="status">
          {position && withFigurines(movesText(position.moves.map(({ san }) => san)))}
        </p>
        <div class="row even">
          <Button
            icon="undo"
            aria-disabled={!line.moves.length}
            onClick={() => setLine({ ...line, moves: line.moves.slice(0, -1) })}
          >
            {t("sets.undo")}
          </Button>
          <Button icon="computer" aria-disabled={isOver || asking.busy} onClick={asking.run}>
            {t("sets.computerMove")}
          </Button>
        </div>
        <Failure of={shown} />
        <ErrorLine text={asking.error || saving.error} />
        <div class="row even">
          <Button variant={id ? "primary" : undefined} aria-disabled={cannotSave} onClick={save(false)}>
            {id ? t("sets.addToSet") : t("sets.keep")}
          </Button>
          {!id && (
            <Button variant="primary" icon="send" aria-disabled={cannotSave} onClick={save(true)}>
              {t("sets.sendNow")}
            </Button>
          )}
        </div>
        <Button variant="quiet" class="link" icon="edit" onClick={() => history.back()}>
          {t("sets.changePosition")}
        </Button>
      </section>
      <MoveInput fen={position?.fen ?? line.fen} onMove={play} />
    </GameLayout>
  );
}
