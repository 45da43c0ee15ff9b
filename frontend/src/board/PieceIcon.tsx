import type { Piece } from "@lichess-org/chessground/types";
import { h } from "preact";

/** A piece outside the board, as large as the text around it. It is only a picture. */
export function PieceIcon({ color, role }: Piece) {
  // chessground's stylesheet draws any <piece> inside a .cg-wrap.
  return (
    <span class="piece-icon cg-wrap" aria-hidden="true">
      {h("piece", { class: `${color} ${role}` })}
    </span>
  );
}
