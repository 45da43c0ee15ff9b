import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { errorText, request } from "../api/client";
import { announce } from "../app/announce";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { plural } from "../game/words";
import { Button, classes } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Notice";
import { open } from "./analysis/saved";
import { GamePicker } from "./GamePicker";
import type { ListedGame, PgnTree } from "./types";
import "./learn.css";

/** The server's limit. Checking it here saves sending a file that would be refused. */
const maxMegabytes = 10;

// These outlive the page, so that Back from a game returns to its list.
const imported = signal<{ source: string; games: ListedGame[] } | null>(null);
const pasted = signal("");

async function openGame({ pgn = "" }: ListedGame) {
  const tree = await request<PgnTree>("pgn/tree", { body: new Blob([pgn]) });
  const stillHere = route.peek().path === "import";
  if (stillHere) open({ pgn: tree, cursor: [], orientation: "white" });
}

/** Sends bytes, not text: only the server knows which encoding a file is in. */
async function readGames(source: string, body: Blob) {
  imported.value = null;
  if (body.size > maxMegabytes * 2 ** 20) {
    throw new Error(`That is more than ${maxMegabytes} MB of PGN. Split it, and import one part at a time.`);
  }
  const { games } = await request<{ games: ListedGame[] }>("pgn/games", { body });
  const [first] = games;
  if (games.length === 1 && first && !first.error) return openGame(first);
  imported.value = { source, games };
  announce(`Found ${plural(games.length, "game")}`);
}

/** Takes whatever is dropped anywhere on the page, and reports whether something is held over it. */
function useDrop(onDrop: (data: DataTransfer) => void): boolean {
  const [hovering, setHovering] = useState(false);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
      addEventListener(type, handle, { signal: controller.signal });
    on("dragover", (event) => {
      event.preventDefault();
      setHovering(true);
    });
    on("dragleave", (event) => event.relatedTarget || setHovering(false));
    on("drop", (event) => {
      event.preventDefault();
      setHovering(false);
      if (event.dataTransfer) onDrop(event.dataTransfer);
    });
    return () => controller.abort();
  }, [onDrop]);
  return hovering;
}

export default function ImportPage() {
  useTitle("Import games");
  const chooser = useRef<HTMLInputElement>(null);
  const [reading, setReading] = useState(false);
  const [error, setError] = useState("");

  async function read(source: string, body: Blob) {
    if (reading) return;
    setReading(true);
    setError("");
    await readGames(source, body).catch((failure) => setError(errorText(failure)));
    setReading(false);
  }

  const hovering = useDrop((data) => {
    const file = data.files[0];
    if (data.files.length > 1) {
      imported.value = null;
      setError("Drop one file at a time.");
    } else {
      read(file?.name ?? "Dropped text", file ?? new Blob([data.getData("text/plain")]));
    }
  });

  return (
    <div class="page narrow">
      <header class="learn-intro">
        <h1>Import games</h1>
        <p class="muted">
          Bring games in PGN from lichess, chess.com, ChessBase or a book, with their comments and variations.
          Then analyse or review them. They are not kept on the server.
        </p>
      </header>
      {imported.value ? (
        <GamePicker
          {...imported.value}
          onOpen={openGame}
          onClose={() => {
            imported.value = null;
          }}
        />
      ) : (
        <form
          class="card stack"
          onSubmit={(event) => {
            event.preventDefault();
            read("Pasted text", new Blob([pasted.value]));
          }}
        >
          <div class={classes("import-drop", hovering && "hovering")}>
            {reading ? (
              <Loading text="Reading the games…" />
            ) : (
              <>
                <span class="emblem">
                  <Icon name="upload" />
                </span>
                <strong>Drop a PGN file here</strong>
                <span class="hint">One game or thousands, up to {maxMegabytes} MB</span>
                <Button onClick={() => chooser.current?.click()}>Choose a file</Button>
              </>
            )}
          </div>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              if (file) read(file.name, file);
              currentTarget.value = ""; // Or choosing the same file again would do nothing.
            }}
          />
          <ErrorLine text={error} />
          <label class="field">
            <span class="hint">Or paste PGN</span>
            <textarea
              class="input pgn-text"
              rows={7}
              required
              spellcheck={false}
              autocapitalize="off"
              placeholder="1. e4 e5 2. Nf3 Nc6 3. Bb5"
              value={pasted.value}
              onInput={(event) => {
                pasted.value = event.currentTarget.value;
              }}
            />
          </label>
          <Button type="submit" variant="primary" aria-busy={reading}>
            Import
          </Button>
        </form>
      )}
    </div>
  );
}
