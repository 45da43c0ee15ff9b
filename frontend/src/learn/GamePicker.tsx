import { useMemo, useState } from "preact/hooks";
import { toastError } from "../app/announce";
import { plural } from "../game/words";
import { Button } from "../ui/Button";
import { TextField } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { gameDetails, tagValue } from "./notation";
import type { ListedGame } from "./types";

const pageSize = 100;

interface Props {
  source: string;
  games: ListedGame[];
  onOpen(game: ListedGame): Promise<void>;
  onClose(): void;
}

function title({ tags, number }: ListedGame): string {
  const [white, black] = [tagValue(tags, "White"), tagValue(tags, "Black")];
  if (white || black) return `${white || "Unknown"} – ${black || "Unknown"}`;
  return tagValue(tags, "ChapterName") || `Game ${number}`;
}

function matches(game: ListedGame, search: string): boolean {
  const text = game.tags
    .map((tag) => tag.value)
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word));
}

function Unreadable({ games }: { games: ListedGame[] }) {
  const rest = games.length - pageSize;
  return (
    <details class="import-errors error" open={games.length <= 3}>
      <summary>{plural(games.length, "game")} could not be read</summary>
      <ul>
        {games.slice(0, pageSize).map(({ number, error }) => (
          <li key={number}>{error?.message}</li>
        ))}
        {rest > 0 && <li>and {rest} more</li>}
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
    <section class="card flush import-list" aria-label="Imported games">
      <div class="stack">
        <div class="row spread">
          <div class="import-source">
            <h2>{plural(goodCount, "game")}</h2>
            <p class="hint">{source}</p>
          </div>
          <Button icon="undo" onClick={onClose}>
            Import another
          </Button>
        </div>
        {bad.length > 0 && <Unreadable games={bad} />}
        {goodCount > 8 && (
          <TextField label="Find a player, event or year" type="search" value={search} onChange={setSearch} />
        )}
      </div>
      {found.length === 0 && goodCount > 0 && (
        <Notice icon="search" title="No game matches" text="Try fewer words." />
      )}
      <ol>
        {found.slice(0, shown).map((game) => (
          <li key={game.number}>
            <button type="button" onClick={() => onOpen(game).catch(toastError)}>
              <span class="move-number">{game.number}</span>
              <span class="import-game">
                <strong>{title(game)}</strong>
                <span class="hint">
                  {[gameDetails(game.tags), plural(Math.ceil((game.plies ?? 0) / 2), "move")]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
              {game.result !== "*" && <span class="badge">{game.result?.replaceAll("1/2", "½")}</span>}
            </button>
          </li>
        ))}
      </ol>
      {found.length > shown && (
        <div class="stack">
          <Button onClick={() => setShown(shown + pageSize)}>Show more ({found.length - shown} left)</Button>
        </div>
      )}
    </section>
  );
}
