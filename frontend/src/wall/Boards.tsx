import { useEffect, useMemo, useState } from "preact/hooks";
import type { WallBoard } from "../api/wire";
import { scoreText } from "../tournament/words";
import { classes } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { capacity, gap, gridFor } from "./layout";
import { PageTurner, useArea, usePages } from "./paging";
import { hasWon, Name } from "./Scores";
import { Tile } from "./Tile";

/** As many boards as fit, as large as they can be. A click gives one of them the whole area. */
export function Boards({ boards, skewMs }: { boards: WallBoard[]; skewMs: number }) {
  const { ref, area } = useArea();
  const [chosen, choose] = useState<string>();
  const enlarged = boards.find(({ id }) => id === chosen);
  const paging = usePages(boards, capacity(area), !!enlarged);
  const count = enlarged ? 1 : paging.most;
  const { columns, columnGap, side, text, dense } = useMemo(() => gridFor(count, area), [count, area]);

  useEffect(() => {
    const shrink = ({ key }: KeyboardEvent) => key === "Escape" && choose(undefined);
    addEventListener("keydown", shrink);
    return () => removeEventListener("keydown", shrink);
  }, []);

  return (
    <section class="wall-stage" aria-label={t("wall.boards")}>
      <div ref={ref} class="wall-area">
        <ul
          class={classes("wall-boards", dense && "dense")}
          style={{
            "--side": `${side / text}em`,
            "--text": `${text}em`,
            gap: `${gap}em ${columnGap}em`,
            maxWidth: `${columns * (side + columnGap)}em`,
          }}
        >
          {(enlarged ? [enlarged] : paging.shown).map((board) => (
            <Tile
              key={board.id}
              board={board}
              skewMs={skewMs}
              enlarged={!!enlarged}
              onPress={() => choose(enlarged ? undefined : board.id)}
            />
          ))}
        </ul>
      </div>
      {!enlarged && <PageTurner of={paging} />}
    </section>
  );
}

/** In ems of the wall: the least and the most that a line takes, and the width that a column needs. */
const line = { lowest: 3, highest: 6, width: 34 };

/** Who plays whom, for a round in which every board is a real set. */
export function Pairings({ boards }: { boards: WallBoard[] }) {
  const { ref, area } = useArea();
  const mostRows = Math.max(1, Math.floor(area.height / line.lowest));
  const paging = usePages(boards, mostRows * Math.max(1, Math.floor(area.width / line.width)));
  const columns = Math.ceil(paging.most / mostRows);
  const rows = Math.ceil(paging.most / columns);
  const height = Math.min(line.highest, area.height / rows);
  const text = Math.min(height / 2, area.width / columns / 26);
  return (
    <section class="wall-stage" aria-label={t("wall.boards")}>
      <div ref={ref} class="wall-area">
        <ul class="wall-pairings" style={{ gridTemplateRows: `repeat(${rows}, ${height}em)` }}>
          {paging.shown.map((board) => (
            <li key={board.id} style={{ fontSize: `${text}em` }}>
              <span class="wall-number">{board.number && numberText(board.number)}</span>
              <span class="wall-player white">
                <Name player={board.white} won={hasWon(board, "white")} />
              </span>
              <b>{scoreText(board.result)}</b>
              <span class="wall-player black">
                <Name player={board.black} won={hasWon(board, "black")} />
              </span>
            </li>
          ))}
        </ul>
      </div>
      <PageTurner of={paging} />
    </section>
  );
}
