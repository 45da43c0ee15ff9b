import { useState } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { roomPath, roomRoute } from "../api/rooms";
import { usePolled } from "../api/usePolled";
import type { Player, RoomLine, RoomLines } from "../api/wire";
import { toastError } from "../app/announce";
import { playerName } from "../game/words";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { ErrorLine } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { factsText } from "../words/format";
import { t } from "../words/say";
import { SearchField } from "./SearchField";

const seatText = (player: Player | null) => (player ? playerName(player) : t("common.freeSeat"));

function roomText({ damaged, white, black, status, present }: RoomLine): string {
  if (damaged) return t("host.roomDamaged");
  return factsText(
    t("host.roomPlayers", { white: seatText(white), black: seatText(black) }),
    t("host.roomStatus", { status }),
    t("host.roomPresent", { count: present }),
  );
}

/** Every room, listed or not, with a way to close it. */
export function RoomsSection() {
  const [search, setSearch] = useState("");
  const [closing, setClosing] = useState<RoomLine>();
  const { value, error, retry } = usePolled<RoomLines>(`host/rooms?search=${encodeURIComponent(search)}`);
  const close = (name: string) =>
    request(`host/${roomRoute(name)}`, { method: "DELETE" })
      .catch((failure) => hasCode(failure, "room_not_found") || toastError(failure))
      .finally(retry);
  const more = value && value.total - value.rooms.length;

  return (
    <section class="card flush" aria-label={t("host.rooms")}>
      <div class="host-card-head">
        <h2>{value ? t("host.roomCount", { count: value.total }) : t("host.rooms")}</h2>
        <SearchField label={t("host.findARoom")} value={search} onChange={setSearch} />
      </div>
      <ErrorLine text={error ?? ""} />
      {!value && !error && <Loading />}
      <ul class="rows">
        {value?.rooms.map((room) => (
          <li key={room.name} class="list-row">
            <span class="list-row-text">
              <span class="host-name">
                <a class="host-room" href={roomPath(room.name)}>
                  <bdi>{room.name}</bdi>
                </a>
                {room.private && <span class="badge">{t("host.unlisted")}</span>}
              </span>
              <span class="hint">{roomText(room)}</span>
            </span>
            <Button aria-label={t("host.closeNamed", { name: room.name })} onClick={() => setClosing(room)}>
              {t("common.close")}
            </Button>
          </li>
        ))}
      </ul>
      {!!more && <p class="hint host-note">{t("host.moreFound", { count: more })}</p>}
      {value?.total === 0 && <Notice icon="search" title={t("host.noRooms")} />}
      {closing && (
        <Confirm
          title={t("host.closeTitle", { name: closing.name })}
          text={t("host.closeText")}
          action={t("host.closeRoom")}
          onConfirm={() => close(closing.name)}
          onClose={() => setClosing(undefined)}
        />
      )}
    </section>
  );
}
