import type { Color, Room } from "../api/types";
import { toastError } from "../app/announce";
import { Button, classes } from "../ui/Button";
import { useSettled } from "../ui/time";
import type { RoomConnection } from "./connection";
import { type RoomStatus, statusOf } from "./status";

function trouble({ link, moving, delayed }: RoomConnection): RoomStatus | undefined {
  const detail = moving.value
    ? "Your move will be sent as soon as it can be."
    : "Your seat and the game are safe.";
  if (link.value !== "open") return { title: "Reconnecting…", detail, tone: "attention" };
  if (delayed.value) return { title: "Waiting for the server…", detail, tone: "attention" };
  return undefined;
}

interface Props {
  connection: RoomConnection;
  room: Room;
  color?: Color;
  /** Whether the board shows an earlier position. */
  lookingBack: boolean;
}

/** Its height never changes, so nothing below it moves when an offer arrives. */
export function StatusPanel({ connection, room, color, lookingBack }: Props) {
  const problem = trouble(connection);
  const { title, detail, tone, answers } = problem ?? statusOf(room, color);
  const settled = useSettled(JSON.stringify(answers ?? []));
  const behind = lookingBack && room.status === "playing" && !problem && !answers;
  return (
    <section class={classes("status", tone, answers && "asking")} aria-label="Status">
      {problem && <span class="spinner" />}
      <div class="status-text">
        <h2>{title}</h2>
        {(behind || detail) && <p>{behind ? "The board shows an earlier position." : detail}</p>}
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
