import "../learn/learn.css";
import "./import.css";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { open } from "../analysis/saved";
import { errorText, request } from "../api/client";
import type { PgnEntry, PgnList, PgnTree } from "../api/wire";
import { announce } from "../app/announce";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, classes } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Notice";
import { loadServerWords } from "../words/load";
import { t } from "../words/say";
import { GamePicker } from "./GamePicker";

/** The server's limit. Checking it here saves sending a file that would be refused. */
const maxMegabytes = 10;

// These outlive the page, so that Back from a game returns to its list.
const imported = signal<{ source: string; games: PgnEntry[] } | null>(null);
const pasted = signal("");

async function openGame({ pgn = "" }: PgnEntry) {
  const tree = await request<PgnTree>("pgn/tree", { body: new Blob([pgn]) });
  const stillHere = route.peek().path === "import";
  if (stillHere) open({ pgn: tree, cursor: [], orientation: "white" });
}

/** Sends bytes, not text: only the server knows which encoding a file is in. */
async function readGames(source: string, body: Blob) {
  imported.value = null;
  if (body.size > maxMegabytes * 2 ** 20) {
    throw new Error(t("import.tooLarge", { megabytes: maxMegabytes }));
  }
  const { games } = await request<PgnList>("pgn/games", { body });
  const [first] = games;
  if (games.length === 1 && first && !first.error) return openGame(first);
  if (games.some((game) => game.error)) await loadServerWords();
  imported.value = { source, games };
  announce(t("import.found", { count: games.length }));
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

export function ImportPage() {
  useTitle(t("import.importGames"));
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
      setError(t("import.oneFileOnly"));
    } else {
      read(file?.name ?? t("import.droppedText"), file ?? new Blob([data.getData("text/plain")]));
    }
  });

  return (
    <div class="page narrow">
      <header class="learn-intro">
        <h1>{t("import.importGames")}</h1>
        <p class="muted">{t("import.intro")}</p>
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
            read(t("import.pastedText"), new Blob([pasted.value]));
          }}
        >
          <div class={classes("import-drop", hovering && "hovering")}>
            {reading ? (
              <Loading text={t("import.readingTheGames")} />
            ) : (
              <>
                <span class="emblem">
                  <Icon name="upload" />
                </span>
                <strong>{t("import.dropHere")}</strong>
                <span class="hint">{t("import.limit", { megabytes: maxMegabytes })}</span>
                <Button onClick={() => chooser.current?.click()}>{t("import.chooseAFile")}</Button>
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
            <span class="hint">{t("import.orPastePgn")}</span>
            <textarea
              class="input pgn-text"
              rows={7}
              required
              spellcheck={false}
              autocapitalize="off"
              placeholder={t("import.example")}
              value={pasted.value}
              onInput={(event) => {
                pasted.value = event.currentTarget.value;
              }}
            />
          </label>
          <Button type="submit" variant="primary" aria-busy={reading}>
            {t("common.import")}
          </Button>
        </form>
      )}
    </div>
  );
}
