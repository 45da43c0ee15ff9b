// Sheets for the notice board and the tables, shown as they will be printed.

import { useEffect } from "preact/hooks";
import { tournamentPath } from "../api/tournaments";
import type { Color, Player, TournamentBoard } from "../api/wire";
import { colorName } from "../game/words";
import { usePlace } from "../learn/place";
import { Button, LinkButton } from "../ui/Button";
import { Choice } from "../ui/forms";
import { factsText, numberText } from "../words/format";
import { t } from "../words/say";
import { RoundPicker } from "./Boards";
import type { Shown } from "./connection";
import { Name } from "./parts";
import { Legend, StandingsTable } from "./StandingsTable";
import { boardsOf } from "./state";
import { kindText, scoreText, stageText, verdictText } from "./words";

/** A crosstable with more columns than this does not fit across a page. */
const printedColumns = 14;

function Pairings({ boards }: { boards: TournamentBoard[] }) {
  return (
    <table class="pairing-sheet">
      <thead>
        <tr>
          <th scope="col">{t("tournament.board")}</th>
          <th scope="col">{colorName("white")}</th>
          <th scope="col">{t("tournament.result")}</th>
          <th scope="col">{colorName("black")}</th>
        </tr>
      </thead>
      <tbody>
        {boards.map((board) => (
          <tr key={board.board}>
            <td>{board.black && numberText(board.board)}</td>
            <td>
              <Name of={board.white} />
            </td>
            <td>{scoreText(board.result)}</td>
            <td>{board.black ? <Name of={board.black} /> : <em>{verdictText(board, board.result)}</em>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Slip({ name, board, black }: { name: string; board: TournamentBoard; black: Player }) {
  const side = (color: Color, player: Player) => (
    <p class="slip-side">
      <small>{colorName(color)}</small>
      <strong>
        <Name of={player} />
      </strong>
      <small class="signature">{t("tournament.signature")}</small>
    </p>
  );
  return (
    <li>
      <p>
        <strong>{t("common.roundAndBoard", { round: board.round, board: board.board })}</strong>
        <br />
        <small>
          <bdi>{name}</bdi>
        </small>
      </p>
      {side("white", board.white)}
      {side("black", black)}
      <p class="slip-results">
        <span>{t("result.won", { winner: "white" })}</span>
        <span>{t("tournament.drawn")}</span>
        <span>{t("result.won", { winner: "black" })}</span>
      </p>
    </li>
  );
}

type Sheet = "pairings" | "slips" | "standings";

export function PrintPage({ tournament, connection }: Shown) {
  const { id, name, status, format, standings } = tournament;
  const [sheet, setSheet] = usePlace<Sheet>("sheet", status === "finished" ? "standings" : "pairings");
  const [round, setRound] = usePlace("round", tournament.round);
  useEffect(() => connection.wantWhole(true), []);

  const boards = boardsOf(tournament, round);
  const columns = format === "roundRobin" ? [standings.length] : standings.map(({ cells }) => cells.length);
  const table = { tournament, crosstable: Math.max(...columns) <= printedColumns };
  const heading = (title: string) => (
    <header>
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <h2>{title}</h2>
      <p>{kindText(tournament)}</p>
    </header>
  );
  return (
    <div class="page narrow print-page">
      <div class="stack print-tools">
        <div class="row spread">
          <LinkButton icon="previous" href={tournamentPath(id)}>
            {t("tournament.back")}
          </LinkButton>
          <Button variant="primary" icon="print" aria-disabled={tournament.brief} onClick={() => print()}>
            {t("tournament.print")}
          </Button>
        </div>
        <Choice
          label={t("tournament.whatToPrint")}
          options={[
            { value: "pairings", label: t("tournament.pairings") },
            { value: "slips", label: t("tournament.slips") },
            { value: "standings", label: t("tournament.standings") },
          ]}
          value={sheet}
          onChange={setSheet}
        />
        {sheet !== "standings" && tournament.round > 1 && (
          <RoundPicker round={round} last={tournament.round} onChange={setRound} />
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, which a keyboard must reach. */}
      <section class="paper" aria-label={t("tournament.sheet")} tabIndex={0}>
        {sheet === "pairings" && (
          <>
            {heading(factsText(t("tournament.pairings"), t("tournament.round", { round })))}
            <Pairings boards={boards} />
          </>
        )}
        {sheet === "slips" && (
          <ul class="slips">
            {boards.map(
              (board) =>
                board.black && <Slip key={board.board} name={name} board={board} black={board.black} />,
            )}
          </ul>
        )}
        {sheet === "standings" && (
          <>
            {heading(factsText(t("tournament.standings"), stageText(tournament)))}
            <StandingsTable {...table} />
            <Legend {...table} />
          </>
        )}
      </section>
    </div>
  );
}
