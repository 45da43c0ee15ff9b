import { useMemo } from "preact/hooks";
import type { Color, WallBoard } from "../api/wire";
import { MiniBoard } from "../board/MiniBoard";
import { playerName } from "../game/words";
import { LiveClock } from "../room/LiveClock";
import { scoreText } from "../tournament/words";
import { classes } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { hasWon, Name, scoreOf } from "./Scores";

const emptyBoard = "8/8/8/8/8/8/8/8";

interface Props {
  board: WallBoard;
  skewMs: number;
  enlarged: boolean;
  onPress(): void;
}

/** A board between its players' names, with White at the bottom. */
export function Tile({ board, skewMs, enlarged, onPress }: Props) {
  const { diagram, result, number } = board;
  const { fen = emptyBoard, lastMove, clock, readAt = 0 } = diagram ?? {};
  const picture = useMemo(() => <MiniBoard fen={fen} lastMove={lastMove} />, [fen, lastMove]);
  const side = (color: Color) => (
    <>
      <span class={`wall-player ${color}`}>
        <Name player={board[color]} won={hasWon(board, color)} />
      </span>
      <div class={`wall-time ${color}`}>
        {result ? (
          <b class={classes("wall-score", hasWon(board, color) && "won")}>{scoreOf(board, color)}</b>
        ) : (
          clock && <LiveClock color={color} clock={clock} at={readAt + skewMs} initialMs={0} own={false} />
        )}
      </div>
    </>
  );
  return (
    <li class={classes("wall-tile", result && "over", !diagram && "bare")}>
      {side("black")}
      <div class="wall-position">
        {picture}
        {result ? (
          <b class="wall-banner">{scoreText(board.result)}</b>
        ) : (
          board.overTheBoard && <span class="wall-banner real">{t("tournament.realBoard")}</span>
        )}
      </div>
      {side("white")}
      {number && <span class="wall-number">{numberText(number)}</span>}
      <button
        type="button"
        aria-label={t("wall.enlarge", { white: playerName(board.white), black: playerName(board.black) })}
        aria-pressed={enlarged}
        onClick={onPress}
      />
    </li>
  );
}
