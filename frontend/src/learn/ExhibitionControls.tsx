import type { Command, Room } from "../api/types";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { PaceChoice } from "./PaceChoice";

type Direction = Extract<Command, { type: "direct" }>;

interface Props {
  room: Room;
  /** Whether the visitor set this game up, and so may pause, step and pace it. */
  director: boolean;
  send(command: Direction): Promise<unknown>;
}

export default function ExhibitionControls({ room, director, send }: Props) {
  const direct = (kind: Direction["kind"], paceMs?: number) =>
    send({ type: "direct", kind, paceMs }).catch(toastError);
  if (!director) {
    return (
      <p class="card hint">The computer plays both sides. Whoever set this game up controls its pace.</p>
    );
  }
  const over = room.status === "finished";
  const canStep = room.paused && !over;
  const main = over
    ? ({ kind: "restart", icon: "repeat", label: "New game" } as const)
    : room.paused
      ? ({ kind: "resume", icon: "play", label: "Resume" } as const)
      : ({ kind: "pause", icon: "pause", label: "Pause" } as const);
  return (
    <section class="card stack playback" aria-label="Playback">
      <div class="row even">
        <Button variant="primary" icon={main.icon} onClick={() => direct(main.kind)}>
          {main.label}
        </Button>
        <Button icon="last" aria-disabled={!canStep} onClick={() => canStep && direct("step")}>
          Step
        </Button>
      </div>
      <PaceChoice value={room.exhibition?.paceMs ?? 0} onChange={(paceMs) => direct("pace", paceMs)} />
    </section>
  );
}
