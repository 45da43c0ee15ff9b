import { useState } from "preact/hooks";
import { enterRoom, joinOrCreateRoom } from "../api/rooms";
import { me } from "../api/session";
import type { Lobby, LobbyRoom } from "../api/types";
import { termsText } from "../game/words";
import { colorOf } from "../room/state";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";

function RoomRow({ room }: { room: LobbyRoom }) {
  const { name, white, black, open } = room;
  const own = colorOf(room, me.value?.id);
  const verb = own ? "Return" : open ? "Play" : "Watch";
  const host = (white ?? black)?.name;
  return (
    <li class="list-row">
      <span class="list-row-text">
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <span class="hint">
          {termsText(room, room.customStart)} · <bdi>{host}</bdi>
          {white && black ? (
            <>
              {" "}
              against <bdi>{black.name}</bdi>
            </>
          ) : open ? (
            " is waiting"
          ) : (
            " is away"
          )}
        </span>
      </span>
      <Button
        variant={verb === "Play" ? "primary" : undefined}
        aria-label={`${verb}: ${name}`}
        onClick={() => enterRoom(name, verb === "Play" ? "play" : "watch")}
      >
        {verb}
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
          aria-label="Room name"
          placeholder="Room name"
          autocomplete="off"
          required
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button type="submit" aria-busy={join.busy}>
          Join or create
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
      {!lobby && <Loading text="Looking for rooms…" />}
      {lobby && rooms.length === 0 && (
        <Notice
          icon="friends"
          title="No open rooms yet"
          text="Create one, and it will show here for others to join."
        />
      )}
      <ul class="rows">
        {rooms.map((room) => (
          <RoomRow key={room.name} room={room} />
        ))}
      </ul>
      <ErrorLine text={more.error} />
      {more.hasMore && (
        <Button variant="quiet" aria-busy={more.busy} onClick={more.run}>
          Show more rooms
        </Button>
      )}
    </div>
  );
}
