import { useMemo } from "preact/hooks";
import type { Fragment, PgnEntry } from "../api/wire";
import { toastError } from "../app/announce";
import { leftToRight } from "../board/notation";
import { gameDetails, tagValue } from "../learn/notation";
import { useKeptScroll, usePlace } from "../learn/place";
import { Button } from "../ui/Button";
import { TextField } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { apart, factsText } from "../words/format";
import { serverText, t } from "../words/say";
import { searchOf } from "./search";
import { openGame } from "./upload";

const pageSize = 100;

function title({ tags, number }: PgnEntry): string {
  const [white, black] = [tagValue(tags, "White"), tagValue(tags, "Black")];
  const unknown = t("import.unknownPlayer");
  if (white || black) return leftToRight(`${apart(white || unknown)} – ${apart(black || unknown)}`);
  return tagValue(tags, "ChapterName") || t("import.gameNumber", { number });
}

function details(game: PgnEntry): string {
  return factsText(gameDetails(game.tags), t("import.moves", { count: Math.ceil(game.plies / 2) }));
}

const resultSign = ({ result = "*" }: PgnEntry) => (result === "*" ? "" : result.replaceAll("1/2", "½"));

const printed = (game: PgnEntry) => [title(game), details(game), resultSign(game)].join(" ");

function faultText({ number, error }: PgnEntry): string | undefined {
  const cause = error && serverText(error);
  if (!cause) return error?.message;
  return t("import.fault", {
    game: number,
    line: error.line,
    hasToken: !!error.token,
    token: error.token,
    cause,
  });
}

/** Opens a bad game as far as it can be read, at its last good move. */
function OpenBefore({ pgn, plies }: Fragment) {
  return (
    <Button icon="search" onClick={() => openGame(pgn, plies).catch(toastError)}>
      {t("import.openBefore")}
    </Button>
  );
}

function Unreadable({ games }: { games: PgnEntry[] }) {
  const [open, setOpen] = usePlace("faultsShown", games.length <= 3);
  const rest = games.length - pageSize;
  return (
    <details class="import-errors error" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("import.unreadable", { count: games.length })}</summary>
      <ul>
        {games.slice(0, pageSize).map((game) => (
          <li key={game.number}>
            <p>{faultText(game)}</p>
            {game.error?.before && <OpenBefore {...game.error.before} />}
          </li>
        ))}
        {rest > 0 && <li>{t("import.moreUnreadable", { count: rest })}</li>}
      </ul>
    </details>
  );
}

/** The games of an imported file, to search and pick from, and the reason for each that is missing. */
export function GamePicker({ games }: { games: PgnEntry[] }) {
  const [search, setSearch] = usePlace("search", "");
  const [shown, setShown] = usePlace("shown", pageSize);
  useKeptScroll();
  const bad = useMemo(() => games.filter((game) => game.error), [games]);
  const find = useMemo(
    () =>
      searchOf(
        games.filter((game) => !game.error),
        printed,
      ),
    [games],
  );
  const found = useMemo(() => find(search), [find, search]);
  const goodCount = games.length - bad.length;

  return (
    <>
      <div class="stack import-tools">
        {bad.length > 0 && <Unreadable games={bad} />}
        {(goodCount > 8 || search) && (
          <TextField label={t("import.search")} type="search" value={search} onChange={setSearch} />
        )}
      </div>
      {found.length === 0 && goodCount > 0 && (
        <Notice icon="search" title={t("import.noGameMatches")} text={t("import.tryFewerWords")} />
      )}
      <ol>
        {found.slice(0, shown).map((game) => (
          <li key={game.number}>
            <button type="button" onClick={() => openGame(game.pgn ?? "").catch(toastError)}>
              <span class="move-number">{game.number}</span>
              <span class="import-game">
                <strong>{title(game)}</strong>
                <span class="hint">{details(game)}</span>
              </span>
              {resultSign(game) && <bdi class="badge">{resultSign(game)}</bdi>}
            </button>
          </li>
        ))}
      </ol>
      {found.length > shown && (
        <div class="stack">
          <Button onClick={() => setShown(shown + pageSize)}>
            {t("import.showMore", { count: found.length - shown })}
          </Button>
        </div>
      )}
    </>
  );
}
