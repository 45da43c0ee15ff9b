import type { Color, Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "../ui/Button";
import { PieceIcon } from "./PieceIcon";

export const promotions = [
  { letter: "q", role: "queen", name: "Queen" },
  { letter: "r", role: "rook", name: "Rook" },
  { letter: "b", role: "bishop", name: "Bishop" },
  { letter: "n", role: "knight", name: "Knight" },
] as const;

interface Props {
  square: Key;
  orientation: Color;
  onChoose(letter: string): void;
  onCancel(): void;
}

/** The four pieces, in a column over the square that the pawn has reached. */
export function PromotionChooser({ square, orientation, onChoose, onCancel }: Props) {
  const element = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    const focused = document.activeElement as HTMLElement | null;
    element.current?.querySelector("button")?.focus({ preventScroll: true });
    return () => focused?.focus({ preventScroll: true });
  }, []);

  const color = square.endsWith("8") ? "white" : "black";
  const file = "abcdefgh".indexOf(square.charAt(0));
  const column = orientation === "white" ? file : 7 - file;
  return (
    <fieldset
      ref={element}
      class="promotion"
      aria-label="Promote to"
      onKeyDown={(event) => event.key === "Escape" && onCancel()}
    >
      <div
        class={classes("promotion-pieces", color !== orientation && "near")}
        style={{ left: `${column * 12.5}%` }}
      >
        {promotions.map(({ letter, role, name }) => (
          <button key={role} type="button" aria-label={name} onClick={() => onChoose(letter)}>
            <PieceIcon color={color} role={role} />
          </button>
        ))}
      </div>
      <button type="button" class="promotion-cancel" aria-label="Cancel promotion" onClick={onCancel} />
    </fieldset>
  );
}
