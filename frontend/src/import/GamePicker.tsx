import { useMemo, useState } from "preact/hooks";
import type { PgnEntry } from "../api/wire";
import { toastError } from "../app/announce";
import { gameDetails, tagValue } from "../learn/notation";
import { Button } from "../ui/Button";
import { TextField } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { factsText } from "../words/format";
import { serverText, t } from "../words/say";

const pageSize = 100;

interface Props {
  source: string;
  games: PgnEntry[];
  onOpen(game: PgnEntry): Promise<void>;
  onClose(): void;
}

function title({ tags, number }: PgnEntry): string {
  const [white, black] = [tagValue(tags, "White"), tagValue(tags, "Black")];
  const unknown = t("import.unknownPlayer");
  if (white || black) return `${white || unknown} – ${black || unknown}`;
  return tagValue(tags, "ChapterName") || t("import.gameNumber", { number });
}

function matches(game: PgnEntry, search: string): boolean {
  const text = game.tags
    .map((tag) => tag.value)
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word));
}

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

function Unreadable({ games }: { games: PgnEntry[] }) {
  const rest = games.length - pageSize;
  return (
    <details class="import-errors error" open={games.length <= 3}>
      <summary>{t("import.unreadable", { count: games.length })}</summary>
      <ul>
        {games.slice(0, pageSize).map((game) => (
          <li key={game.number}>{faultText(game)}</li>
        ))}
        {rest > 0 && <li>{t("import.moreUnreadable", { count: rest })}</li>}
      </ul>
    </details>
  );
}

/** The games of an imported file, to search and pick from, and the reason for each that is missing. */
export function GamePicker({ source, games, onOpen, onClose }: Props) {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(pageSize);
  const bad = useMemo(() => games.filter((game) => game.error), [games]);
  const found = useMemo(() => games.filter((game) => !game.error && matches(game, search)), [games, search]);
  const goodCount = games.length - bad.length;

  return (
    <section class="card flush import-list" aria-label={t("import.importedGames")}>
      <div class="stack">
        <div class="row spread">
          <div class="import-source">
            <h2>{t("import.games", { count: goodCount })}</h2>
            <p class="hint">{source}</p>
          </div>
          <Button icon="undo" onClick={onClose}>
            {t("import.importAnother")}
          </Button>
        </div>
        {bad.length > 0 && <Unreadable games={bad} />}
        {goodCount > 8 && (
          <TextField label={t("import.search")} type="search" value={search} onChange={setSearch} />
        )}
      </div>
      {found.length === 0 && goodCount > 0 && (
        <Notice icon="search" title={t("import.noGameMatches")} text={t("import.tryFewerWords")} />
      )}
      <ol>
        {found.slice(0, shown).map((game) => (
          <li key={game.number}>
            <button type="button" onClick={() => onOpen(game).catch(toastError)}>
              <span class="move-number">{game.number}</span>
              <span class="import-game">
                <strong>{title(game)}</strong>
                <span class="hint">
                  {factsText(
                    gameDetails(game.tags),
                    t("import.moves", { count: Math.ceil((game.plies ?? 0) / 2) }),
                  )}
                </span>
              </span>
              {game.result !== "*" && <span class="badge">{game.result?.replaceAll("1/2", "½")}</span>}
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
    </section>
  );
}
