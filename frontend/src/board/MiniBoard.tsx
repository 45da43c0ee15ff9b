import type { Color } from "../api/wire";
import { PieceIcon } from "./PieceIcon";
import { piecesOf } from "./position";

/** A picture of a position, as wide as its parent. Screen readers skip it. */
export function MiniBoard({ fen, orientation = "white" }: { fen: string; orientation?: Color }) {
  const [files, ranks] = orientation === "white" ? ["abcdefgh", "87654321"] : ["hgfedcba", "12345678"];
  return (
    <span class="mini-board" aria-hidden="true">
      {[...piecesOf(fen)].map(([square, piece]) => (
        <span
          key={square}
          style={{
            gridArea: `${ranks.indexOf(square.charAt(1)) + 1} / ${files.indexOf(square.charAt(0)) + 1}`,
          }}
        >
          <PieceIcon {...piece} />
        </span>
      ))}
    </span>
  );
}
