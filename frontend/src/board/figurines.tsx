import type { ComponentChildren } from "preact";
import { t } from "../words/say";
import { englishLetters, figurines } from "./notation";

const anyFigurine = new RegExp(`([${figurines.join("")}])`);

/** Text with moves in it, in which a screen reader says each symbol as its piece's name. */
export function withFigurines(text: string): ComponentChildren {
  if (!anyFigurine.test(text)) return text;
  const parts = text.split(anyFigurine).map((part) => {
    const piece = englishLetters[figurines.indexOf(part)];
    if (!piece) return part;
    // Without the space, a label would be heard as "knightf3".
    return (
      <span class="figurine" role="img" aria-label={`${t("board.figurine", { piece })} `}>
        {part}
      </span>
    );
  });
  // One element, so that a flex container does not set the parts apart.
  return <span>{parts}</span>;
}
