import type { Color, Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "../ui/Button";
import { t } from "../words/say";
import { PieceIcon } from "./PieceIcon";

export const promotions = [
  { letter: "q", role: "queen" },
  { letter: "r", role: "rook" },
  { letter: "b", role: "bishop" },
  { letter: "n", role: "knight" },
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
      aria-label={t("board.promoteTo")}
      onKeyDown={(event) => event.key === "Escape" && onCancel()}
    >
      <div
        class={classes("promotion-pieces", color !== orientation && "near")}
        style={{ left: `${column * 12.5}%` }}
      >
        {promotions.map(({ letter, role }) => (
          <button
            key={role}
            type="button"
            aria-label={t("board.piece", { piece: role })}
            onClick={() => onChoose(letter)}
          >
            <PieceIcon color={color} role={role} />
          </button>
        ))}
      </div>
      <button
        type="button"
        class="promotion-cancel"
        aria-label={t("board.cancelPromotion")}
        onClick={onCancel}
      />
    </fieldset>
  );
}
