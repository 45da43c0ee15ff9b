import type { Player, WallBoard, WallPlace } from "../api/wire";
import { pointsText, scoreText } from "../tournament/words";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { PageTurner, useArea, usePages } from "./paging";
import { hasWon, Name } from "./Scores";

/** In ems, as wall.css has it. */
const placeHeight = 1.5;
/** Those who stay in view while the rest turn their pages, if there is room for as many others. */
const leaders = 3;

export function Standings({ places }: { places: WallPlace[] }) {
  const { ref, area } = useArea();
  const rows = Math.floor(area.height / placeHeight);
  const fixed = rows >= 2 * leaders ? leaders : 0;
  const paging = usePages(places.slice(fixed), rows - fixed);
  return (
    <section class="wall-standings" aria-label={t("tournament.standings")}>
      <div class="wall-heading">
        <h2>{t("tournament.standings")}</h2>
        <PageTurner of={paging} />
      </div>
      <div ref={ref} class="wall-area">
        <ol>
          {[...places.slice(0, fixed), ...paging.shown].map(({ rank, player, points }) => (
            <li key={player.id}>
              <span class="muted">{numberText(rank)}</span>
              <Name player={player} />
              <b>{pointsText(points)}</b>
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

export function Results({ results }: { results: WallBoard[] }) {
  if (results.length === 0) return null;
  return (
    <section class="wall-results" aria-label={t("wall.results")}>
      <div class="wall-heading">
        <h2>{t("wall.results")}</h2>
      </div>
      <ul>
        {results.map((board) => (
          <li key={board.id + board.result}>
            <Name player={board.white} won={hasWon(board, "white")} />
            <b>{scoreText(board.result)}</b>
            <Name player={board.black} won={hasWon(board, "black")} />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The sizes of a name, from the largest, and the ems of that size that each takes. */
const joined = { sizes: [2.4, 1.8, 1.3], width: 10, height: 1.9 };

/** Who has joined, in the order in which they came, so that a name stays where its owner saw it. */
export function Joined({ players }: { players: Player[] }) {
  const { ref, area } = useArea();
  const grids = joined.sizes.map((text) => {
    const columns = Math.max(1, Math.floor(area.width / text / joined.width));
    return { text, columns, fit: columns * Math.floor(area.height / text / joined.height) };
  });
  const { text, columns, fit } = grids.reduce((larger, next) =>
    larger.fit >= players.length ? larger : next,
  );
  const paging = usePages(players, fit);
  return (
    <section class="wall-joined">
      <div class="wall-heading">
        <h2>{t("wall.joined", { count: players.length })}</h2>
        <PageTurner of={paging} />
      </div>
      <div ref={ref} class="wall-area">
        <ul style={{ fontSize: `${text}em`, "--columns": String(columns) }}>
          {paging.shown.map((player) => (
            <li key={player.id}>
              <Name player={player} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
