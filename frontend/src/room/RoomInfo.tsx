import { useState } from "preact/hooks";
import { roomPath } from "../api/rooms";
import type { Game, Room } from "../api/wire";
import { termsText } from "../game/words";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { factsText } from "../words/format";
import { t } from "../words/say";

export function RoomInfo({ room, title }: { room: Room; title: string }) {
  const [sharing, setSharing] = useState(false);
  // A tournament has a strip of its own.
  const { event, round } = room.terms?.tournament ? ({} as Partial<Game>) : room.game;
  return (
    <section class="card room-info" aria-label={t("room.room")}>
      <h2>
        <bdi>{title}</bdi>
      </h2>
      <p class="muted">
        {factsText(
          event,
          round && t("room.round", { round }),
          termsText(room.game, room.customStart),
          room.private && t("room.private"),
        )}
      </p>
      <div class="row spread">
        <span class="row muted">
          <Icon name="eye" />
          {t("room.spectators", { count: room.spectators })}
        </span>
        <Button icon="link" onClick={() => setSharing(true)}>
          {t("common.share")}
        </Button>
      </div>
      {sharing && (
        <Dialog title={t("room.shareThisRoom")} onClose={() => setSharing(false)}>
          <ShareLink link={inviteLink(roomPath(room.name))} />
          <p class="hint">{room.terms ? t("room.shareToWatch") : t("room.shareHint")}</p>
        </Dialog>
      )}
    </section>
  );
}
