import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../api/client";
import { engineHelp } from "../api/club";
import type { Hint, Room } from "../api/wire";
import { announce, toastError } from "../app/announce";
import type { DrawShape } from "../board/Board";
import { revealBoard } from "../game/GameLayout";
import { spokenMove } from "../game/words";
import { arrow } from "../learn/shapes";
import { Button } from "../ui/Button";
import { t } from "../words/say";

interface Props {
  room: Room;
  onShapes(shapes: DrawShape[]): void;
}

/** Asks the computer what it would play for the person who faces it, and draws that on the board. */
export function HintButton({ room, onShapes }: Props) {
  const { game } = room;
  const [busy, setBusy] = useState(false);
  const asking = useRef<AbortController>();
  const available =
    engineHelp.value && room.status === "playing" && !room.paused && !room[game.turn]?.computer;

  useEffect(
    () => () => {
      asking.current?.abort();
      onShapes([]);
    },
    [game.id, game.fen, available],
  );

  async function ask() {
    if (!available || busy) return;
    asking.current = new AbortController();
    const { signal } = asking.current;
    setBusy(true);
    try {
      const { move } = await request<Hint>(`games/${game.id}/hint`, { signal });
      onShapes([arrow(move.uci, "blue")]);
      revealBoard();
      announce(t("hint.move", { move: spokenMove(move.san) }));
    } catch (error) {
      if (!signal.aborted) toastError(error);
    }
    setBusy(false);
  }

  if (!engineHelp.value) return <p class="hint">{t("hint.off")}</p>;
  return (
    <Button icon="bulb" aria-disabled={!available} aria-busy={busy} onClick={ask}>
      {t("hint.hint")}
    </Button>
  );
}
