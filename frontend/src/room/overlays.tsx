// What lies over the board before a game and just after it.

import { roomPath } from "../api/rooms";
import type { Color, Result, Room } from "../api/wire";
import { playerName, resultHeadline, termsText } from "../game/words";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { factsText } from "../words/format";
import { bdi, rich, t } from "../words/say";
import { colors } from "./state";

export function Invitation({ room }: { room: Room }) {
  return (
    <div class="board-card">
      <h2>{t("room.inviteAFriend")}</h2>
      <ShareLink link={inviteLink(roomPath(room.name))} />
      <p class="hint">{t("room.inviteHint")}</p>
    </div>
  );
}

export function PlayOrWatch({ room, onChoose }: { room: Room; onChoose(intent: "play" | "watch"): void }) {
  const host = colors.map((color) => room[color]).find((seat) => seat && seat.replaceableInMs !== 0);
  const free = colors.find((color) => !room[color]);
  const side = room.status === "waiting" && host && free && t("room.wouldPlay", { color: free });
  return (
    <div class="board-card">
      <h2>{host ? rich("room.hostIsWaiting", { name: playerName(host), bdi }) : t("room.aSeatIsFree")}</h2>
      <p class="muted">{factsText(termsText(room.game, room.customStart), side ?? false)}</p>
      <div class="row even">
        <Button variant="primary" icon="play" onClick={() => onChoose("play")}>
          {t("room.play")}
        </Button>
        <Button icon="eye" onClick={() => onChoose("watch")}>
          {t("room.watch")}
        </Button>
      </div>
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
