import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import type { RefObject } from "preact";
import { useRef } from "preact/hooks";

/** Tells onAttempt of each move that a hand or a key tries, since chessground tells only of those it allows. */
export function useAttempts(ground: RefObject<Api | undefined>, onAttempt: (from: Key, to: Key) => void) {
  const grabbed = useRef<Key>();
  const squareAt = ({ clientX, clientY }: PointerEvent) => ground.current?.getKeyAtDomPos([clientX, clientY]);

  /** Call it before chessground hears of the square. */
  function pick(square: Key | undefined) {
    const { selected, pieces, turnColor } = ground.current?.state ?? {};
    const piece = square && pieces?.get(square);
    const isOwn = piece?.color === turnColor;
    grabbed.current = isOwn ? square : undefined;
    if (!selected || !square) return;
    // A tap on another of one's own pieces is a change of mind, unless it could be castling.
    if (!isOwn || (piece?.role === "rook" && pieces?.get(selected)?.role === "king"))
      onAttempt(selected, square);
  }

  return {
    pick,
    onPointerDown: (event: PointerEvent) => pick(event.button === 0 ? squareAt(event) : undefined),
    onPointerUp(event: PointerEvent) {
      const [from, to] = [grabbed.current, squareAt(event)];
      grabbed.current = undefined;
      if (from && to && from !== to) onAttempt(from, to);
    },
  };
}
