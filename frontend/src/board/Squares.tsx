import type { Color, Key } from "@lichess-org/chessground/types";
import { useRef, useState } from "preact/hooks";
import { listText } from "../words/format";
import { t } from "../words/say";
import { piecesOf } from "./position";

const steps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-7, 0],
  PageDown: [7, 0],
  Home: [0, -7],
  End: [0, 7],
};

const clamp = (index: number) => Math.min(7, Math.max(0, index));

interface Props {
  fen: string;
  orientation: Color;
  noteOf?(square: Key): string | undefined;
  onSelect(square: Key): void;
}

/**
 * The squares and their coordinates, under chessground's pieces. They are also how a keyboard
 * plays and a screen reader reads the position: one tab stop, and arrow keys within it.
 */
export function Squares({ fen, orientation, noteOf, onSelect }: Props) {
  const table = useRef<HTMLTableElement>(null);
  const [cursor, setCursor] = useState({ row: 6, column: 4 });
  const pieces = piecesOf(fen);
  const files = [...(orientation === "white" ? "abcdefgh" : "hgfedcba")];
  const ranks = [...(orientation === "white" ? "87654321" : "12345678")];

  function onKeyDown(event: KeyboardEvent, row: number, column: number) {
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    table.current?.querySelectorAll("button")[clamp(row + step[0]) * 8 + clamp(column + step[1])]?.focus();
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is a table with this role.
    <table ref={table} class="squares" role="grid" aria-label={t("board.label", { side: orientation })}>
      <tbody>
        {ranks.map((rank, row) => (
          <tr key={rank}>
            {files.map((file, column) => {
              const square = (file + rank) as Key;
              const piece = pieces.get(square);
              const label = piece
                ? t("board.square", { square, color: piece.color, piece: piece.role })
                : t("board.emptySquare", { square });
              const note = noteOf?.(square);
              return (
                <td key={file}>
                  <button
                    type="button"
                    data-square={square}
                    data-rank={column === 0 ? rank : undefined}
                    data-file={row === 7 ? file : undefined}
                    aria-label={note ? listText([label, note]) : label}
                    tabIndex={row === cursor.row && column === cursor.column ? 0 : -1}
                    onFocus={() => setCursor({ row, column })}
                    onKeyDown={(event) => onKeyDown(event, row, column)}
                    onClick={() => onSelect(square)}
                  />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
