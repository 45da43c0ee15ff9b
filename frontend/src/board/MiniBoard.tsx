import type { Color } from "../api/wire";
import { PieceIcon } from "./PieceIcon";
import { piecesOf, squaresOf } from "./position";

interface Props {
  fen: string;
  orientation?: Color;
  /** In UCI. */
  lastMove?: string;
}

/** A picture of a position, as wide as its parent. Screen readers skip it. */
export function MiniBoard({ fen, orientation = "white", lastMove }: Props) {
  const [files, ranks] = orientation === "white" ? ["abcdefgh", "87654321"] : ["hgfedcba", "12345678"];
  const on = (square: string) => ({
    gridArea: `${ranks.indexOf(square.charAt(1)) + 1} / ${files.indexOf(square.charAt(0)) + 1}`,
  });
  return (
    <span class="mini-board" aria-hidden="true">
      {lastMove &&
        squaresOf(lastMove).map((square) => <i key={square} class="last-move" style={on(square)} />)}
      {[...piecesOf(fen)].map(([square, piece]) => (
        <span key={square} style={on(square)}>
          <PieceIcon {...piece} />
        </span>
      ))}
    </span>
  );
}
