import { useState } from "preact/hooks";
import { joinOrCreateRoom } from "../api/rooms";
import type { Lobby } from "../api/wire";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { More } from "../ui/More";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";
import { t } from "../words/say";
import { RoomRow } from "./RoomRow";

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
  const more = useMore("lobby?show=live", lobby);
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
      <More of={more} variant="quiet" label={t("home.showMoreRooms")} />
    </div>
  );
}
