import { useState } from "preact/hooks";
import { request } from "../api/client";
import { usePolled } from "../api/usePolled";
import type { Door, DoorRequest, Member } from "../api/wire";
import { toastError } from "../app/announce";
import { Button, LinkButton } from "../ui/Button";
import { waitText } from "../words/format";
import { rich, t } from "../words/say";
import { Code } from "./Code";
import { byName } from "./names";
import { Picker } from "./Picker";

/** The offset that tonight's midnight has, which on the day that the clocks change is not always now's. */
function utcOffsetMinutes() {
  const midnight = new Date();
  midnight.setHours(24, 0, 0, 0);
  return -midnight.getTimezoneOffset();
}

/** The host's side of the door. */
export function DoorPanel({ members }: { members: Member[] }) {
  const { value: door, retry } = usePolled<Door>("host/door");
  const [isPicking, setIsPicking] = useState(false);
  if (!door) return null;
  const remove = (path: string) => request(path, { method: "DELETE" }).then(retry, toastError);
  async function open(ids: string[]) {
    const body: DoorRequest = { members: ids, utcOffsetMinutes: utcOffsetMinutes() };
    await request("host/door", { method: "PUT", body });
    retry();
  }
  const names = byName(door.names.filter(({ taken }) => taken || door.open));
  return (
    <section class="card stack" aria-label={t("members.door")}>
      <h2>{t("members.door")}</h2>
      {door.code ? (
        <p>
          {rich("members.doorOpen", {
            wait: waitText(door.closesInMs),
            code: () => <Code text={door.code ?? ""} />,
          })}
        </p>
      ) : (
        <p class="muted">{t("members.doorText")}</p>
      )}
      <div class="row">
        {door.open && (
          <LinkButton variant="primary" href="host/join">
            {t("members.showJoinScreen")}
          </LinkButton>
        )}
        <Button onClick={() => setIsPicking(true)}>
          {door.open ? t("members.changeNames") : t("members.openDoor")}
        </Button>
        {door.open && <Button onClick={() => remove("host/door")}>{t("members.shutDoor")}</Button>}
      </div>
      {names.length > 0 && (
        <ul class="rows door-rows">
          {names.map(({ id, name, taken }) => (
            <li key={id}>
              <bdi>{name}</bdi>
              <span class={taken ? "badge good" : "badge"}>
                {taken ? t("members.cameIn") : t("members.notYet")}
              </span>
              {taken && (
                <Button aria-label={t("members.undoFor", { name })} onClick={() => remove(`host/door/${id}`)}>
                  {t("members.undo")}
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      {isPicking && (
        <Picker
          title={t("members.doorPickTitle")}
          text={t("members.doorPickText")}
          people={members.filter(({ host, blocked }) => !host && !blocked)}
          ticked={door.names.filter(({ ticked }) => ticked).map(({ id }) => id)}
          action={(count) => t("members.openDoorFor", { count })}
          onPick={open}
          onClose={() => setIsPicking(false)}
        />
      )}
    </section>
  );
}
