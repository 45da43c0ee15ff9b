// What one player needs to know: whether they are in, where to go, and how they stand.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { NotYou } from "../account/NotYou";
import { roomPath } from "../api/rooms";
import { ensureSession, me } from "../api/session";
import type { Entrant, Tournament, TournamentBoard } from "../api/wire";
import { route } from "../app/router";
import { playerName } from "../game/words";
import { useWakeLock } from "../room/feedback";
import { Button, classes, LinkButton } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { useSettled } from "../ui/time";
import { bdi, rich, t } from "../words/say";
import type { Shown } from "./connection";
import { Ask, useSteps } from "./parts";
import { hasGamesToCome, hasNextRound, isOnScreens, isOpen, playerRoute } from "./state";
import { whyPlaced, whyTheyMeet } from "./why";

interface News {
  title: string;
  text?: string;
  /** Whether they must do something now. */
  urgent?: boolean;
}

function atBoard(board: TournamentBoard, id: string): News {
  const isWhite = board.white.id === id;
  const opponent = playerName((isWhite && board.black) || board.white);
  const text = t("tournament.youPlay", { color: isWhite ? "white" : "black", opponent });
  if (board.stopped) return { title: t("tournament.yourGameStopped"), text: t("tournament.askOrganiser") };
  const title = board.overTheBoard
    ? t("tournament.goToRealBoard", { board: board.board })
    : t("tournament.yourGameIsOn");
  return { title, text, urgent: true };
}

function newsFor(tournament: Tournament, entrant: Entrant, board?: TournamentBoard): News | undefined {
  const { status, format, openBoards } = tournament;
  if (status === "finished") return undefined;
  if (board && isOpen(board)) return atBoard(board, entrant.id);
  if (entrant.withdrawn) return { title: t("tournament.youWithdrew") };
  if (entrant.absent) return { title: t("tournament.youAreAway"), text: t("tournament.youAreAwayText") };
  // While their present round goes on, that is the news.
  if (entrant.bye && openBoards === 0) return { title: t("tournament.byeIsNext", { result: entrant.bye }) };
  const text = entrant.noDevice ? t("tournament.boardWillShow") : t("tournament.boardWillOpen");
  if (status === "open") return { title: t("tournament.youAreIn"), text };
  if (format === "arena") return { title: t("tournament.findingOpponent"), text };
  if (!board && hasNextRound(tournament)) return { title: t("tournament.fromNextRound"), text };
  if (board && !board.black) {
    return { title: t("tournament.yourBye", { result: board.result }), text: whyTheyMeet(board) };
  }
  const title = t("tournament.waitingForGames", { count: openBoards });
  return hasNextRound(tournament) ? { title, text } : { title };
}

function Card({ news, children }: { news?: News; children: ComponentChildren }) {
  return (
    <section
      class={classes("card stack your-part", news?.urgent && "urgent")}
      aria-label={t("tournament.you")}
    >
      <div role="status">
        {news && <h2>{news.title}</h2>}
        {news?.text && <p>{news.text}</p>}
      </div>
      {children}
    </section>
  );
}

/** It comes to lie where Join was, so it is inert until a second tap is past. */
const PlayingAs = ({ settled }: { settled: boolean }) =>
  me.value && (
    <span class="playing-as muted" inert={!settled}>
      <span>{rich("account.playingAs", { name: me.value.name, bdi })}</span>
      <NotYou next={route.value.path} />
    </span>
  );

function Place({ tournament: { you, status } }: Shown) {
  const { standing } = you;
  if (!standing?.cells.some(({ outcome }) => outcome !== "playing")) return null;
  const { rank, points } = standing;
  return (
    <div class="your-place">
      <strong>{t("tournament.yourPlace", { rank, points, over: status === "finished" })}</strong>
      {whyPlaced(standing, true).map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
    </div>
  );
}

export function YourPart(shown: Shown) {
  const { tournament, connection } = shown;
  const { you, status, settings, round, format } = tournament;
  const { entrant } = you;
  const { take, busy, error } = useSteps();
  // A tablet that has gone to sleep cannot be taken to its board.
  useWakeLock(!!entrant && !entrant.absent && !entrant.withdrawn && status !== "finished");
  const [leaving, setLeaving] = useState(false);
  const settled = useSettled(`${!entrant} ${entrant?.absent} ${entrant?.withdrawn}`);
  const button = (label: string, onClick: () => void, variant: "primary" | "quiet") => (
    <Button variant={variant} aria-busy={busy} aria-disabled={!settled} onClick={onClick}>
      {label}
    </Button>
  );
  const join = () => take(async () => (await ensureSession()) && connection.change("POST", "/players"));

  if (!entrant) {
    if (!hasGamesToCome(tournament) || you.organiser) return null;
    const news = settings.closed
      ? { title: t("tournament.entriesClosed"), text: t("tournament.askOrganiser") }
      : { title: t("tournament.wantToPlay"), text: t("tournament.joinText", { status }) };
    return (
      <Card news={news}>
        <ErrorLine text={error} />
        <div class="row spread">
          {!settings.closed && button(t("tournament.join"), join, "primary")}
          <PlayingAs settled={settled} />
        </div>
      </Card>
    );
  }
  if (status === "finished" && !you.standing) return null;

  const board = you.boards.findLast((board) => board.round === round);
  const own = playerRoute(entrant.id);
  const rest = () => take(() => connection.change("PATCH", own, { absent: true }));
  function actions() {
    if (board?.room && isOnScreens(board)) {
      return (
        <LinkButton variant="primary" icon="play" href={roomPath(board.room)}>
          {t("tournament.goToBoard")}
        </LinkButton>
      );
    }
    if (board && isOpen(board)) return null;
    if (entrant?.withdrawn) return button(t("tournament.joinAgain"), join, "primary");
    if (entrant?.absent) return button(t("tournament.imBack"), join, "primary");
    if (format === "arena" && status === "playing") return button(t("common.takeABreak"), rest, "quiet");
    return button(t("tournament.leave"), () => setLeaving(true), "quiet");
  }
  return (
    <Card news={newsFor(tournament, entrant, board)}>
      <Place {...shown} />
      <ErrorLine text={error} />
      {status !== "finished" && (
        <div class="row spread">
          <PlayingAs settled={settled} />
          {actions()}
        </div>
      )}
      {leaving && (
        <Ask
          title={t("tournament.leaveTitle")}
          text={t("tournament.withdrawText", { format })}
          action={t("tournament.leave")}
          onConfirm={() => take(() => connection.change("DELETE", own))}
          onClose={() => setLeaving(false)}
        />
      )}
    </Card>
  );
}
