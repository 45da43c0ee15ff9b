import { useState } from "preact/hooks";
import { enterRoom, joinOrCreateRoom } from "../api/rooms";
import { me } from "../api/session";
import type { Lobby, LobbyRoom } from "../api/wire";
import { playerName, termsText } from "../game/words";
import { colorOf } from "../room/state";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";
import { bdi, rich, t } from "../words/say";

function RoomRow({ room }: { room: LobbyRoom }) {
  const { name, white, black, open } = room;
  const own = colorOf(room, me.value?.id);
  const action = own ? "return" : open ? "play" : "watch";
  const host = white ?? black;
  const who =
    white && black
      ? rich("home.roomPlayers", { white: playerName(white), black: playerName(black), bdi })
      : host && rich("home.roomHost", { name: playerName(host), open, bdi });
  return (
    <li class="list-row">
      <span class="list-row-text">
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <span class="hint">
          {termsText(room, room.customStart)} · {who}
        </span>
      </span>
      <Button
        variant={action === "play" ? "primary" : undefined}
        aria-label={t("home.enterNamedRoom", { action, name })}
        onClick={() => enterRoom(name, action === "play" ? "play" : "watch")}
      >
        {t("home.enterRoom", { action })}
      </Button>
    </li>
  );
}

function JoinByName() {
  const [name, setName] = useState("");
  const join = useAction(() => joinOrCreateRoom(name));
  return (
    <form class="stack join-by-name" onSubmit={join.run}>
      <div class="inline-form">
        <input
          class="input"
          aria-label={t("common.roomName")}
          placeholder={t("common.roomName")}
          autocomplete="off"
          required
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button type="submit" aria-busy={join.busy}>
          {t("home.joinOrCreate")}
        </Button>
      </div>
      <ErrorLine text={join.error} />
    </form>
  );
}

export function RoomList({ lobby }: { lobby?: Lobby }) {
  const more = useMore("lobby", lobby);
  // Only the first page is live, so a room may have moved up into it from a later one.
  const rooms = [...(lobby?.rooms ?? []), ...more.pages.flatMap((page) => page.rooms)].filter(
    (room, i, all) => all.findIndex(({ name }) => name === room.name) === i,
  );
  return (
    <div class="card flush room-list">
      <JoinByName />
      {!lobby && <Loading text={t("home.lookingForRooms")} />}
      {lobby && rooms.length === 0 && (
        <Notice icon="friends" title={t("home.noOpenRoomsYet")} text={t("home.noRoomsText")} />
      )}
      <ul class="rows">
        {rooms.map((room) => (
          <RoomRow key={room.name} room={room} />
        ))}
      </ul>
      <ErrorLine text={more.error} />
      {more.hasMore && (
        <Button variant="quiet" aria-busy={more.busy} onClick={more.run}>
          {t("home.showMoreRooms")}
        </Button>
      )}
    </div>
  );
}
