// What lies over the board before a game and just after it.

import { roomPath } from "../api/rooms";
import type { Color, Result, Room } from "../api/wire";
import { opposite } from "../board/position";
import { playerName, resultHeadline, rulesText, timeControlText } from "../game/words";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button, LinkButton } from "../ui/Button";
import { factsText } from "../words/format";
import { bdi, rich, t } from "../words/say";
import { canBeTaken, colors } from "./state";

export function Invitation({ room }: { room: Room }) {
  return (
    <div class="board-card">
      <h2>{t("room.inviteAFriend")}</h2>
      <ShareLink link={inviteLink(roomPath(room.name))} />
      <p class="hint">{t("room.inviteHint")}</p>
    </div>
  );
}

/** With odds, it says whose time is whose. */
function offerText(room: Room, side: Color): string {
  const { timeControl: clock, variant } = room.game;
  const [own, other] = [side, opposite(side)].map(
    (color) =>
      clock &&
      timeControlText({ ...clock, initialMs: clock[`${color}InitialMs`], opponentInitialMs: undefined }),
  );
  return factsText(
    own && other && own !== other ? t("room.oddsForYou", { own, other }) : timeControlText(clock),
    rulesText(variant, room.customStart),
  );
}

export function PlayOrWatch({ room, onChoose }: { room: Room; onChoose(intent: "play" | "watch"): void }) {
  const host = colors.map((color) => room[color]).find((seat) => seat && seat.replaceableInMs !== 0);
  const side = colors.find((color) => canBeTaken(room, color));
  function title() {
    if (room.consent) return t("room.askForTheNextGame");
    return host ? rich("room.hostIsWaiting", { name: playerName(host), bdi }) : t("room.aSeatIsFree");
  }
  return (
    <div class="board-card">
      <h2>{title()}</h2>
      {side && (
        <p class="muted">
          {offerText(room, side)}
          <br />
          {t("room.wouldPlay", { color: side })}
        </p>
      )}
      <div class="row even">
        <Button variant="primary" icon="play" onClick={() => onChoose("play")}>
          {room.consent ? t("room.askToPlay") : t("room.play")}
        </Button>
        <Button icon="eye" onClick={() => onChoose("watch")}>
          {t("room.watch")}
        </Button>
      </div>
    </div>
  );
}

export function Closed() {
  return (
    <div class="board-card">
      <h2>{t("room.thisRoomHasClosed")}</h2>
      <LinkButton variant="primary" href="./">
        {t("common.goToTheLobby")}
      </LinkButton>
    </div>
  );
}

/** Shows for a moment, then leaves the final position in view. The status panel says the rest. */
export function ResultFlash({ result, color }: { result: Result; color?: Color }) {
  return (
    <div class="result-flash" aria-hidden="true">
      {resultHeadline(result, color)}
    </div>
  );
}
