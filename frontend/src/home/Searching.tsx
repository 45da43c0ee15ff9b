import { useEffect } from "preact/hooks";
import { roomPath } from "../api/rooms";
import type { Color, Room } from "../api/wire";
import { announce } from "../app/announce";
import { navigate } from "../app/router";
import { termsText } from "../game/words";
import type { RoomConnection } from "../room/connection";
import { playSound } from "../room/sounds";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";

/** Whether the visitor is looking for an opponent here, or the room's host has been given a game elsewhere. */
export const isSearch = (room: Room, color: Color | undefined) => !!(room.movedTo || (room.seeking && color));

/** What lies over the board during quick pairing. It goes to the game if that is in another room. */
export function Searching({ room, connection }: { room: Room; connection: RoomConnection }) {
  const { movedTo } = room;
  useEffect(() => {
    announce(movedTo ? t("home.opponentFound") : t("home.searching"));
    if (!movedTo) return;
    playSound("notice");
    // Back must not return to a room that only sends the player on again.
    navigate(roomPath(movedTo), { replace: true });
  }, [movedTo]);

  const stop = useAction(async () => {
    await connection.send({ type: "leave" });
    navigate("", { replace: true });
  });
  return (
    <div class="board-card searching">
      <span class="spinner" />
      <h2>{movedTo ? t("home.opponentFound") : t("home.searching")}</h2>
      <p class="muted">{termsText(room.game)}</p>
      <p class="hint">{t("home.searchingHint")}</p>
      <ErrorLine text={stop.error} />
      <Button aria-busy={stop.busy} onClick={stop.run}>
        {t("home.stopSearching")}
      </Button>
    </div>
  );
}
