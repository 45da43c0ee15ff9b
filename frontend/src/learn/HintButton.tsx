import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../api/client";
import type { Move, Room } from "../api/types";
import { announce, toastError } from "../app/announce";
import type { DrawShape } from "../board/Board";
import { revealBoard } from "../game/GameLayout";
import { spokenMove } from "../game/words";
import { Button } from "../ui/Button";
import { arrow } from "./shapes";

interface Props {
  room: Room;
  onShapes(shapes: DrawShape[]): void;
}

/** Asks the computer what it would play for the person who faces it, and draws that on the board. */
export default function HintButton({ room, onShapes }: Props) {
  const { game } = room;
  const [busy, setBusy] = useState(false);
  const asking = useRef<AbortController>();
  const available = room.status === "playing" && !room.paused && !room[game.turn]?.computer;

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
      const { move } = await request<{ move: Move }>(`games/${game.id}/hint`, { signal });
      onShapes([arrow(move.uci, "blue")]);
      revealBoard();
      announce(`Hint: ${spokenMove(move.san)}`);
    } catch (error) {
      if (!signal.aborted) toastError(error);
    }
    setBusy(false);
  }

  return (
    <Button icon="bulb" aria-disabled={!available} aria-busy={busy} onClick={ask}>
      Hint
    </Button>
  );
}
