import { useState } from "preact/hooks";
import { roomPath } from "../api/rooms";
import { me } from "../api/session";
import type { TournamentBoard } from "../api/wire";
import { colorName } from "../game/words";
import { colorOf } from "../room/state";
import { Button, classes, IconButton, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { numberText } from "../words/format";
import { t } from "../words/say";
import type { Shown } from "./connection";
import { BoardControls, QuickResult } from "./desk/BoardControls";
import { Name } from "./parts";
import { boardsOf, isOnScreens, isOpen } from "./state";
import { whyTheyMeet } from "./why";
import { boardStateText, scoreText } from "./words";

/** An arena has hundreds of games in its one round. */
const shownArenaGames = 50;

export const ColorMark = ({ color }: { color: "white" | "black" }) => (
  <span class={`color-mark ${color}`} role="img" aria-label={colorName(color)} />
);

function Seats({ board: { white, black } }: { board: TournamentBoard }) {
  return (
    <span class="sides">
      <span class="side">
        {black && <ColorMark color="white" />}
        <Name of={white} />
      </span>{" "}
      {black && (
        <span class="side">
          <ColorMark color="black" />
          <Name of={black} />
        </span>
      )}
    </span>
  );
}

function Outcome({ board }: { board: TournamentBoard }) {
  const [score, state] = [scoreText(board.result), boardStateText(board)];
  if (!score) {
    return (
      <span class={classes("badge", isOnScreens(board) && "good", board.stopped && "bad")}>{state}</span>
    );
  }
  return (
    <strong class="board-score" role="img" aria-label={state} title={state}>
      {score}
    </strong>
  );
}

function BoardDialog({ board, onClose, ...shown }: Shown & { board: TournamentBoard; onClose(): void }) {
  const { room, game, result } = board;
  const wasPlayed = game && !board.overTheBoard && ["1-0", "0-1", "1/2-1/2"].includes(result ?? "");
  return (
    <Dialog title={t("common.roundAndBoard", { round: board.round, board: board.board })} onClose={onClose}>
      <div class="board-summary">
        <Seats board={board} />
        <Outcome board={board} />
      </div>
      <p class="muted">{whyTheyMeet(board)}</p>
      {board.entered && <p class="hint">{t("tournament.entered")}</p>}
      {room && isOnScreens(board) && (
        <LinkButton icon="eye" href={roomPath(room)}>
          {colorOf(board, me.value?.id) ? t("tournament.goToBoard") : t("room.watch")}
        </LinkButton>
      )}
      {wasPlayed && (
        <LinkButton icon="eye" href={`game/${game}`}>
          {t("tournament.seeTheGame")}
        </LinkButton>
      )}
      {shown.tournament.you.organiser && board.black && (
        <BoardControls {...shown} board={board} onDone={onClose} />
      )}
    </Dialog>
  );
}

export function RoundPicker(props: { round: number; last: number; onChange(round: number): void }) {
  const { round, last, onChange } = props;
  return (
    <div class="round-picker">
      <IconButton
        icon="previous"
        label={t("tournament.earlierRound")}
        aria-disabled={round <= 1}
        onClick={() => onChange(round - 1)}
      />
      <h2 aria-live="polite">{t("tournament.round", { round })}</h2>
      <IconButton
        icon="next"
        label={t("tournament.laterRound")}
        aria-disabled={round >= last}
        onClick={() => onChange(round + 1)}
      />
    </div>
  );
}

export function Boards(shown: Shown) {
  const { tournament } = shown;
  const [round, setRound] = useState(tournament.round);
  const [opened, setOpened] = useState<number>();
  const [limit, setLimit] = useState(shownArenaGames);
  const isArena = tournament.format === "arena";
  const all = boardsOf(tournament, round);
  const boards = isArena ? [...all].reverse().filter((board, i) => i < limit || isOpen(board)) : all;
  const board = all.find(({ board }) => board === opened);
  const isTapped = (board: TournamentBoard) =>
    tournament.you.organiser && isOpen(board) && board.overTheBoard;
  return (
    <section class="card flush" aria-label={t("tournament.boards")}>
      {!isArena && <RoundPicker round={round} last={tournament.round} onChange={setRound} />}
      <ul class="rows pairings">
        {boards.map((board) => (
          <li key={`${round} ${board.board}`} class={classes(colorOf(board, me.value?.id) && "own")}>
            <button type="button" class="pairing" onClick={() => setOpened(board.board)}>
              <span class="board-number">{numberText(board.board)}</span> <Seats board={board} />{" "}
              <span class="board-outcome">{!isTapped(board) && <Outcome board={board} />}</span>
            </button>
            {isTapped(board) && <QuickResult {...shown} board={board} />}
          </li>
        ))}
      </ul>
      <div class="card-foot">
        {boards.length < all.length && (
          <Button onClick={() => setLimit(limit + shownArenaGames)}>{t("tournament.showOlder")}</Button>
        )}
        <p class="hint">
          {all.length === 0
            ? t("tournament.noGamesYet")
            : t("tournament.boardsHint", { organiser: tournament.you.organiser })}
        </p>
      </div>
      {board && <BoardDialog {...shown} board={board} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
