import { useState } from "preact/hooks";
import { roomPath } from "../api/rooms";
import type { Room } from "../api/types";
import { termsText } from "../game/words";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";

export function RoomInfo({ room, title }: { room: Room; title: string }) {
  const [sharing, setSharing] = useState(false);
  return (
    <section class="card room-info" aria-label="Room">
      <h2>
        <bdi>{title}</bdi>
      </h2>
      <p class="muted">
        {termsText(room.game, room.customStart)}
        {room.private && " · Private"}
      </p>
      <div class="row spread">
        <span class="row muted">
          <Icon name="eye" />
          {room.spectators} watching
        </span>
        <Button icon="link" onClick={() => setSharing(true)}>
          Share
        </Button>
      </div>
      {sharing && (
        <Dialog title="Share this room" onClose={() => setSharing(false)}>
          <ShareLink link={inviteLink(roomPath(room.name))} />
          <p class="hint">Anyone with this link can watch, or take a seat that is free.</p>
        </Dialog>
      )}
    </section>
  );
}
