import { useEffect, useRef, useState } from "preact/hooks";
import { errorText } from "../api/client";
import { club } from "../api/club";
import { me } from "../api/session";
import type { Color } from "../api/wire";
import { toast } from "../app/announce";
import { DailyCard, ExhibitionControls, HintButton } from "../app/features";
import { soundOn } from "../app/preferences";
import { useTitle } from "../app/title";
import { Board, type DrawShape } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { opposite } from "../board/position";
import { GameLayout } from "../game/GameLayout";
import { MovesCard } from "../game/MovesCard";
import { useReplay } from "../game/useReplay";
import { isSearch, Searching } from "../home/Searching";
import { useResultSeen } from "../summons/results";
import { IconButton } from "../ui/Button";
import { useNow } from "../ui/time";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { Actions } from "./Actions";
import { Chat, ChatButton } from "./Chat";
import type { RoomConnection, Snapshot } from "./connection";
import { useClaimNotice, useNews, useWakeLock } from "./feedback";
import { useSeatToKeep } from "./KeptSeat";
import { LayoutChoice, sharedLayout } from "./LayoutChoice";
import { Closed, Invitation, PlayOrWatch, ResultFlash } from "./overlays";
import { RoomInfo } from "./RoomInfo";
import { SeatBar } from "./SeatBar";
import { StatusPanel } from "./StatusPanel";
import {
  aged,
  colorOf,
  colors,
  hasBothSeats,
  hasSeatToTake,
  isAsking,
  isClosed,
  isDaily,
  isLive,
} from "./state";
import { questionFor } from "./status";
import { TournamentStrip } from "./TournamentStrip";
import { useIntent } from "./useIntent";
import { useSharedSide } from "./useSharedSide";

export function RoomView({ connection, snapshot }: { connection: RoomConnection; snapshot: Snapshot }) {
  const daily = isDaily(snapshot.room.game);
  const counting =
    snapshot.room.firstMoveInMs !== undefined || colors.some((side) => snapshot.room[side]?.online === false);
  const room = aged(snapshot.room, Math.max(0, useNow(daily ? 10_000 : 500, counting) - snapshot.at));
  const { game } = room;
  const color = colorOf(room, me.value?.id);
  const sharing = hasBothSeats(room, me.value?.id);
  /** Whom the visitor acts for. */
  const acting = sharing ? game.turn : color;
  const live = isLive(room);
  const myTurn = live && game.turn === acting;
  const opponent = color && room[opposite(color)];
  const tournament = room.terms?.tournament;
  const ownTitle = opponent?.computer && room.private ? t("common.againstTheComputer") : room.name;
  const title = (tournament && game.event) || (sharing && t("common.onThisDevice")) || ownTitle;

  const sharedSide = useSharedSide(room);
  const replay = useReplay(game, sharing ? sharedSide : color);
  const [intent, setIntent] = useIntent(connection, room, acting);
  const [hint, setHint] = useState<DrawShape[]>();
  // A hint is for one position.
  useEffect(() => setHint(undefined), [game.fen]);
  const endedBeforeArrival = useRef(game.result && game.id).current === game.id;

  useNews(connection);
  useClaimNotice(connection, opponent?.claimableInMs);
  useSeatToKeep(room);
  useResultSeen(game);
  useWakeLock(room.status === "playing" && !room.paused && !daily);
  useTitle(myTurn && !sharing ? t("room.tabYourMove", { title }) : title);

  const play = (uci: string) =>
    connection.move({ uci }).catch((error) => {
      const over = connection.snapshot.peek()?.room.game.result;
      toast(sentences(t("room.moveNotPlayed"), over ? t("room.alreadyOver") : errorText(error)));
    });

  function playTyped(san: string) {
    if (replay.lookingBack) replay.onPly(replay.plies);
    return connection.move({ san });
  }

  function showHint(shapes: DrawShape[]) {
    if (shapes.length > 0) replay.onPly(replay.plies);
    setHint(shapes);
  }

  function overlay() {
    if (isSearch(room, color)) return <Searching room={room} connection={connection} />;
    if (color && room.status === "waiting") return <Invitation room={room} />;
    if (room.status === "waiting" && isClosed(room) && !intent) return <Closed />;
    if (!color && !intent && hasSeatToTake(room) && !isAsking(room, me.value?.id))
      return <PlayOrWatch room={room} onChoose={setIntent} />;
    if (game.result && !endedBeforeArrival) return <ResultFlash result={game.result} color={color} />;
    return undefined;
  }

  const playable = live && !replay.lookingBack;
  const bar = (side: Color) => (
    <SeatBar
      key={side}
      room={snapshot.room}
      at={snapshot.at}
      color={side}
      own={side === color}
      ply={replay.ply}
    />
  );
  const alone = opponent?.computer || sharing;
  const hasListeners = !alone || room.spectators > 0;
  const chat = club.value.chat !== "off" &&
    hasListeners && { connection, spectatorsOnly: !acting && room.status === "playing" };
  const company = (
    <>
      <RoomInfo room={room} title={title} />
      {chat && <Chat {...chat} />}
    </>
  );
  const messages = daily && color && <DailyCard room={room} color={color} chat={connection.chat.value} />;
  // A small phone has room for one card under the board, and a question needs it more.
  const isAsked = color && questionFor(room, color);
  return (
    <GameLayout
      title={title}
      class={sharing && sharedLayout.value === "flat" && "lies-flat"}
      top={bar(opposite(replay.board.orientation))}
      bottom={bar(replay.board.orientation)}
      board={
        <Board
          {...replay.board}
          legal={playable && myTurn && !connection.moving.value ? game.legal : undefined}
          premoveFor={playable ? color : undefined}
          shapes={playable ? hint : undefined}
          confirm={daily}
          onMove={play}
        >
          {overlay()}
        </Board>
      }
      extra={!alone && company}
    >
      {!isAsked && messages}
      <div class="card flush">
        <StatusPanel connection={connection} room={room} lookingBack={replay.lookingBack} />
        <Actions connection={connection} room={room} color={acting} onSit={() => setIntent("play")}>
          {chat && <ChatButton {...chat} />}
        </Actions>
      </div>
      {isAsked && messages}
      <TournamentStrip room={room} />
      {opponent?.computer && room.status === "playing" && !tournament && (
        <HintButton room={room} onShapes={showHint} />
      )}
      {room.exhibition && (
        <ExhibitionControls
          room={room}
          director={room.exhibition.director === me.value?.id}
          send={(command) => connection.send(command)}
        />
      )}
      <MovesCard game={game} replay={replay}>
        <IconButton
          icon={soundOn.value ? "sound" : "muted"}
          label={soundOn.value ? t("room.muteSounds") : t("room.unmuteSounds")}
          onClick={() => {
            soundOn.value = !soundOn.value;
          }}
        />
      </MovesCard>
      {sharing && <LayoutChoice />}
      {acting && room.status === "playing" && <MoveInput fen={game.fen} confirm={daily} onMove={playTyped} />}
      {alone && company}
    </GameLayout>
  );
}
