import { useState } from "preact/hooks";
import { hasCode, request } from "../../api/client";
import { tournamentRoute } from "../../api/tournaments";
import { useLoad } from "../../api/useLoad";
import type { Color, Player, RoundPreview, TournamentBoard } from "../../api/wire";
import { playerName } from "../../game/words";
import { colorOf } from "../../room/state";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Checkbox, ErrorLine } from "../../ui/forms";
import { Loading } from "../../ui/Notice";
import { useSettled } from "../../ui/time";
import { numberText } from "../../words/format";
import { t } from "../../words/say";
import { ColorMark } from "../Boards";
import type { Shown } from "../connection";
import { Name, useSteps } from "../parts";
import { apartRoute, byeRoute, pairsFreely } from "../state";
import { whyTheyMeet } from "../why";
import { verdictText } from "../words";

interface RowProps {
  board: TournamentBoard;
  /** Whether some of the round is on screens, so that a real board is worth a mark. */
  isMixed: boolean;
  picked?: Player;
  onPick(player: Player): void;
}

function Row({ board, isMixed, picked, onPick }: RowProps) {
  const seat = (player: Player, color?: Color) => (
    <Button class="side" aria-pressed={player.id === picked?.id} onClick={() => onPick(player)}>
      {color && <ColorMark color={color} />}
      <Name of={player} />
    </Button>
  );
  const { white, black } = board;
  const isReal = isMixed && board.overTheBoard;
  return (
    <li>
      <span class="board-number">{numberText(board.board)}</span>
      {seat(white, black ? "white" : undefined)}
      {black ? seat(black, "black") : <span class="muted">{verdictText(board, board.result)}</span>}
      {(isReal || board.rematch || board.keptApart) && (
        <span class="row board-notes">
          {isReal && <span class="badge">{t("tournament.realBoard")}</span>}
          {board.rematch && <span class="badge bad">{t("tournament.haveMet")}</span>}
          {board.keptApart && <span class="badge bad">{t("tournament.keptApart")}</span>}
        </span>
      )}
    </li>
  );
}

/** The next round as it would start now. Nobody else sees it until it does. */
export function Preview({ tournament, connection, onClose }: Shown & { onClose(): void }) {
  const round = tournament.round + 1;
  const [swaps, setSwaps] = useState<string[][]>([]);
  const [overTheBoard, setOverTheBoard] = useState(!!tournament.settings.overTheBoard);
  const [picked, setPicked] = useState<Player>();
  const { take, busy, error } = useSteps();

  const body = { swaps, overTheBoard };
  const route = `${tournamentRoute(tournament.id)}/rounds/${round}/preview`;
  const preview = useLoad(
    (signal) => request<RoundPreview>(route, { body, signal }),
    [tournament.seq, swaps, overTheBoard],
  );
  const boards = preview.error ? [] : (preview.latest?.boards ?? []);
  const digest = preview.value?.digest;
  const seen = useSettled(preview.latest?.digest ?? "");
  const isFree = pairsFreely(tournament.format);
  const isMixed = boards.some((board) => board.black && !board.overTheBoard);
  const pickedBoard = boards.find((board) => colorOf(board, picked?.id));

  function pick(player: Player) {
    if (!picked || !pickedBoard) return setPicked(player);
    if (player.id === picked.id) return setPicked(undefined);
    if (!isFree && !colorOf(pickedBoard, player.id)) return setPicked(player);
    setSwaps([...swaps, [picked.id, player.id]]);
    setPicked(undefined);
  }

  /** Changes who can meet. The round is then paired anew, and earlier swaps would make no sense. */
  const pairAnew = (method: string, path: string, body?: object) => () =>
    take(async () => {
      await connection.change(method, path, body);
      setSwaps([]);
      setPicked(undefined);
    });

  const start = () =>
    take(() =>
      connection.change("PUT", `/rounds/${round}`, { ...body, digest }).catch((failure) => {
        if (hasCode(failure, "preview_stale")) preview.retry();
        throw failure;
      }),
    );

  function choicesFor(player: Player, { white, black }: TournamentBoard) {
    if (!isFree || player.computer) return null;
    const bye = byeRoute(round, player.id);
    if (tournament.players.find(({ id }) => id === player.id)?.bye) {
      return <Button onClick={pairAnew("DELETE", bye)}>{t("tournament.takeByeBack")}</Button>;
    }
    return (
      black && (
        <div class="row even">
          <Button onClick={pairAnew("PUT", bye, { result: "halfBye" })}>{t("tournament.giveHalfBye")}</Button>
          <Button onClick={pairAnew("PUT", apartRoute(white.id, black.id))}>
            {t("tournament.keepTheseApart")}
          </Button>
        </div>
      )
    );
  }

  return (
    <Dialog title={t("tournament.previewTitle", { round })} onClose={onClose}>
      <p class="hint">{t("tournament.previewHint", { isFree })}</p>
      {!preview.latest && !preview.done && <Loading />}
      <Failure of={preview} />
      {hasCode(preview.cause, "no_pairing") && <p class="muted">{t("tournament.noPairingHelp")}</p>}
      <ul class="preview-boards">
        {boards.map((board) => (
          <Row key={board.board} board={board} isMixed={isMixed} picked={picked} onPick={pick} />
        ))}
      </ul>
      <div class="row spread">
        <Checkbox
          label={t("tournament.roundOnRealBoards")}
          checked={overTheBoard}
          onChange={setOverTheBoard}
        />
        {swaps.length > 0 && (
          <Button variant="quiet" icon="undo" onClick={() => setSwaps(swaps.slice(0, -1))}>
            {t("tournament.undoSwap")}
          </Button>
        )}
      </div>
      <div class="dialog-footer stack">
        {picked && pickedBoard && (
          <div class="picked stack" role="status">
            <p>
              <strong>{t("tournament.pickAnother", { name: playerName(picked), isFree })}</strong>{" "}
              {whyTheyMeet(pickedBoard)}
            </p>
            {choicesFor(picked, pickedBoard)}
          </div>
        )}
        <ErrorLine text={error} />
        <Button
          variant="primary"
          icon="play"
          aria-busy={busy}
          aria-disabled={!digest || !seen}
          onClick={start}
        >
          {t("tournament.startRound", { round })}
        </Button>
      </div>
    </Dialog>
  );
}
