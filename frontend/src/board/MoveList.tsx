import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "../api/wire";
import { spokenMove } from "../game/words";
import { classes } from "../ui/Button";
import { t } from "../words/say";
import { withFigurines } from "./figurines";
import { moveText } from "./notation";
import { plyOf } from "./position";

export const markSymbols: Record<Mark, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

interface Props {
  initialFen: string;
  moves: readonly { san: string }[];
  /** How many of the moves the board shows. */
  ply: number;
  onPly(ply: number): void;
  /** By ply: the first move is 1. */
  marks?: Record<number, Mark | undefined>;
}

/** Scrolls a list of moves to its current one. scrollIntoView would scroll the page too. */
export function revealCurrentMove(list: HTMLElement | null) {
  const current = list?.querySelector<HTMLElement>("[aria-current]");
  if (!list || !current) return;
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

export function MoveList({ initialFen, moves, ply, onPly, marks }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => revealCurrentMove(list.current), [ply]);

  function cell(at: number) {
    const move = moves[at - 1];
    if (!move) return <span class="move">{at === 0 && "…"}</span>;
    const mark = marks?.[at];
    return (
      <button
        type="button"
        class={classes("move", mark)}
        aria-label={t("board.markedMove", { move: spokenMove(move.san), mark })}
        aria-current={at === ply || undefined}
        tabIndex={at === Math.max(ply, 1) ? 0 : -1}
        onClick={() => onPly(at)}
      >
        {withFigurines(moveText(move.san))}
        {mark && markSymbols[mark]}
      </button>
    );
  }

  const before = plyOf(initialFen);
  const skipped = before % 2; // A game that Black begins has no first move for White.
  const rows = Array.from({ length: Math.ceil((moves.length + skipped) / 2) }, (_, row) => ({
    number: Math.floor(before / 2) + row + 1,
    whitePly: row * 2 + 1 - skipped,
  }));
  return (
    <div ref={list} class="move-list">
      {moves.length === 0 ? (
        <p class="muted">{t("board.noMovesYet")}</p>
      ) : (
        <ol aria-label={t("common.moves")}>
          {rows.map(({ number, whitePly }) => (
            <li key={number}>
              <span class="move-number">{number}</span>
              {cell(whitePly)}
              {cell(whitePly + 1)}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
