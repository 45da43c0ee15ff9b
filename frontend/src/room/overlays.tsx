// What lies over the board before a game and just after it.

import { roomPath } from "../api/rooms";
import type { Color, Result, Room } from "../api/types";
import { colorName, resultHeadline, termsText } from "../game/words";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { colors } from "./state";

export function Invitation({ room }: { room: Room }) {
  return (
    <div class="board-card">
      <h2>Invite a friend</h2>
      <ShareLink link={inviteLink(roomPath(room.name))} />
      <p class="hint">They need another device, or a private window.</p>
    </div>
  );
}

export function PlayOrWatch({ room, onChoose }: { room: Room; onChoose(intent: "play" | "watch"): void }) {
  const host = colors.map((color) => room[color]).find((seat) => seat && seat.replaceableInMs !== 0);
  const free = colors.find((color) => !room[color]);
  const side = room.status === "waiting" && host && free ? ` · You would play ${colorName(free)}` : "";
  return (
    <div class="board-card">
      <h2>
        {host ? (
          <>
            <bdi>{host.name}</bdi> is waiting for an opponent
          </>
        ) : (
          "A seat is free"
        )}
      </h2>
      <p class="muted">
        {termsText(room.game, room.customStart)}
        {side}
      </p>
      <div class="row even">
        <Button variant="primary" icon="play" onClick={() => onChoose("play")}>
          Play
        </Button>
        <Button icon="eye" onClick={() => onChoose("watch")}>
          Watch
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
