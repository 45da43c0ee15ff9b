import { me } from "../api/session";
import type { CrosstableCell, Standing, Tournament } from "../api/wire";
import { playerName } from "../game/words";
import { classes } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { Name } from "./parts";
import { measureCode, measureMeaning } from "./why";
import { pointsText } from "./words";

/** A square of the crosstable as a sentence. */
export function cellText({ outcome, color, opponent }: CrosstableCell, { players, standings }: Tournament) {
  const found = (players.length > 0 ? players : standings.map(({ player }) => player)).find(
    ({ id }) => id === opponent,
  );
  return t("tournament.cell", { outcome, color, opponent: found ? playerName(found) : "…" });
}

const signs: Partial<Record<CrosstableCell["outcome"], string>> = {
  playing: "…",
  wonByForfeit: "+",
  lostByForfeit: "−",
};

interface Props {
  tournament: Tournament;
  crosstable: boolean;
  onOpen?(player: string): void;
}

export function StandingsTable({ tournament, crosstable, onOpen }: Props) {
  const { standings, tiebreaks, format } = tournament;
  const lines = new Map(standings.map(({ player }, i) => [player.id, i + 1]));
  // A round robin has a column for each opponent, and the others one for each round or game.
  const isGrid = format === "roundRobin";
  const width = isGrid ? standings.length : Math.max(0, ...standings.map(({ cells }) => cells.length));
  const columns = crosstable ? Array.from({ length: width }, (_, i) => i + 1) : [];
  const cellsAt = ({ cells }: Standing, column: number) =>
    isGrid
      ? cells.filter(({ opponent = "" }) => lines.get(opponent) === column)
      : cells.slice(column - 1, column);

  function square(cell: CrosstableCell) {
    const line = !isGrid && lines.get(cell.opponent ?? "");
    const text = cellText(cell, tournament);
    return (
      <span class="cross-cell" role="img" aria-label={text} title={text}>
        {signs[cell.outcome] ?? pointsText(cell.points)}
        {line && <small>{t("tournament.cellOpponent", { line, color: cell.color })}</small>}
      </span>
    );
  }

  return (
    <table class={classes("standings", crosstable && "crosstable")}>
      <thead>
        <tr>
          <th scope="col">{t("tournament.place")}</th>
          <th scope="col" class="who">
            {t("tournament.player")}
          </th>
          <th scope="col">{t("tournament.points")}</th>
          {crosstable && <th scope="col">{t("tournament.line")}</th>}
          {columns.map((column) => (
            <th key={column} scope="col">
              {isGrid || format === "arena"
                ? numberText(column)
                : t("tournament.roundShort", { round: column })}
            </th>
          ))}
          {tiebreaks.map((measure) => (
            <th key={measure} scope="col" class="tiebreak">
              <abbr title={measureMeaning(measure)}>{measureCode(measure)}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map((row, i) => (
          <tr key={row.player.id} class={classes(row.player.id === me.value?.id && "own")}>
            <td>{numberText(row.rank)}</td>
            <th scope="row" class="who">
              {onOpen ? (
                <button type="button" onClick={() => onOpen(row.player.id)}>
                  <Name of={row.player} />
                </button>
              ) : (
                <Name of={row.player} />
              )}{" "}
              {row.withdrawn && <span class="badge">{t("tournament.withdrawn")}</span>}
            </th>
            <td class="points">{pointsText(row.points)}</td>
            {crosstable && <td class="muted">{numberText(i + 1)}</td>}
            {columns.map((column) => (
              <td key={column} class={classes("cross", isGrid && column === i + 1 && "self")}>
                {cellsAt(row, column).map(square)}
              </td>
            ))}
            {tiebreaks.map((measure) => (
              <td key={measure} class="tiebreak">
                {numberText(row.tiebreaks[measure] ?? 0)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What the table's columns mean. */
export function Legend({ tournament, crosstable }: Props) {
  return (
    <div class="standings-legend hint">
      <p>{t("tournament.scoring", { format: tournament.format })}</p>
      <dl>
        {tournament.tiebreaks.map((measure) => (
          <div key={measure}>
            <dt>{measureCode(measure)}</dt>
            <dd>{measureMeaning(measure)}</dd>
          </div>
        ))}
      </dl>
      {crosstable && <p>{t("tournament.crosstableKey", { format: tournament.format })}</p>}
    </div>
  );
}
