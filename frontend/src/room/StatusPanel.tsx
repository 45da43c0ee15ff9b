import { me } from "../api/session";
import type { Room } from "../api/wire";
import { toastError } from "../app/announce";
import { Button, classes } from "../ui/Button";
import { useSettled } from "../ui/time";
import { t } from "../words/say";
import type { RoomConnection } from "./connection";
import { type RoomStatus, statusOf } from "./status";

function trouble({ link, moving, delayed }: RoomConnection): RoomStatus | undefined {
  const detail = moving.value ? t("room.moveIsWaiting") : t("room.seatIsSafe");
  if (link.value === "shutOut") return undefined;
  if (link.value !== "open") return { title: t("common.reconnecting"), detail, tone: "attention" };
  if (delayed.value) return { title: t("room.waitingForTheServer"), detail, tone: "attention" };
  return undefined;
}

interface Props {
  connection: RoomConnection;
  room: Room;
  /** Whether the board shows an earlier position. */
  lookingBack: boolean;
}

/** Its height never changes, so nothing below it moves when an offer arrives. */
export function StatusPanel({ connection, room, lookingBack }: Props) {
  const problem = trouble(connection);
  const { title, detail, warns, tone, answers } = problem ?? statusOf(room, me.value?.id);
  const settled = useSettled(JSON.stringify(answers ?? []));
  const behind = lookingBack && room.status === "playing" && !problem && !answers;
  return (
    <section
      class={classes("status", tone, answers && "asking", warns && "warns")}
      aria-label={t("common.status")}
    >
      {problem && <span class="spinner" />}
      <div class="status-text">
        <h2>{title}</h2>
        {(behind || detail) && <p>{behind ? t("room.lookingBack") : detail}</p>}
      </div>
      {answers && (
        <div class="status-answers">
          {answers.map(({ label, command }, i) => (
            <Button
              key={label}
              variant={i === 0 ? "primary" : undefined}
              aria-disabled={!settled}
              onClick={() => connection.send(command).catch(toastError)}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
