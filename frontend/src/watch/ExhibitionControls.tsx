import { useState } from "preact/hooks";
import type { Room } from "../api/wire";
import { toastError } from "../app/announce";
import type { Command } from "../room/commands";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { t } from "../words/say";
import { PaceChoice } from "./PaceChoice";

type Direction = Extract<Command, { type: "direct" }>;

interface Props {
  room: Room;
  /** Whether the visitor set this game up, and so may pause, step, pace and end it. */
  director: boolean;
  send(command: Direction): Promise<unknown>;
}

export function ExhibitionControls({ room, director, send }: Props) {
  // The game that the question is about, so that it never ends the next one.
  const [ending, setEnding] = useState<string>();
  const direct = (kind: Direction["kind"], paceMs?: number) =>
    send({ type: "direct", kind, paceMs }).catch(toastError);
  if (!director) {
    return <p class="card hint">{t("watch.onlookerHint")}</p>;
  }
  const over = room.status === "finished";
  const canStep = room.paused && !over;
  const main = over
    ? ({ kind: "restart", icon: "repeat", label: t("watch.newGame") } as const)
    : room.paused
      ? ({ kind: "resume", icon: "play", label: t("common.resume") } as const)
      : ({ kind: "pause", icon: "pause", label: t("common.pause") } as const);
  return (
    <section class="card stack playback" aria-label={t("watch.playback")}>
      <div class="row even">
        <Button variant="primary" icon={main.icon} onClick={() => direct(main.kind)}>
          {main.label}
        </Button>
        <Button icon="last" aria-disabled={!canStep} onClick={() => canStep && direct("step")}>
          {t("watch.step")}
        </Button>
      </div>
      <PaceChoice value={room.exhibition?.paceMs ?? 0} onChange={(paceMs) => direct("pace", paceMs)} />
      <Button icon="flag" aria-disabled={over} onClick={() => setEnding(room.game.id)}>
        {t("watch.end")}
      </Button>
      {ending === room.game.id && !over && (
        <Confirm
          title={t("watch.endQuestion")}
          text={t("watch.endWarning")}
          action={t("watch.end")}
          onConfirm={() => direct("end")}
          onClose={() => setEnding(undefined)}
        />
      )}
    </section>
  );
}
