import type { Mark } from "../api/wire";
import { markSymbols } from "../board/MoveList";
import { marks } from "./verdicts";

export function MarkBadge({ mark }: { mark: Mark }) {
  return (
    <span class="mark-badge" style={{ background: marks[mark].fill }} aria-hidden="true">
      {markSymbols[mark]}
    </span>
  );
}
