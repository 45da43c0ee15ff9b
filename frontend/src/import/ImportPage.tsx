import "../learn/learn.css";
import "./import.css";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { errorText, WordedError } from "../api/client";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { LettersMenu } from "../learn/LettersMenu";
import { usePlace } from "../learn/place";
import { Button, classes } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Notice";
import { t } from "../words/say";
import { EncodingMenu } from "./EncodingMenu";
import { ImportedFile } from "./ImportedFile";
import { keptUpload, maxMegabytes, openGame, readGames, type Spelling, showUpload, uploadOf } from "./upload";

/** One good game goes straight to the board, unless its text may want another encoding. */
async function importGames(source: string, body: Blob, spelling: Spelling) {
  const visit = route.peek();
  const upload = await uploadOf(source, body, spelling);
  const { games, assumedEncoding } = await readGames(upload);
  if (route.peek() !== visit) return;
  const only = games.length === 1 && games[0]?.pgn;
  if (only && !spelling.encoding && !assumedEncoding) await openGame(only);
  else showUpload(upload);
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
  const [error, setError] = useState<unknown>();
  const [pasted, setPasted] = usePlace("pasted", "");
  const [encoding, setEncoding] = useState("");
  const [letters, setLetters] = usePlace("letters", "");
  /** The file that could not be read, which another encoding or other letters may mend. */
  const refused = useRef<File>();
  const upload = useMemo(keptUpload, [route.value]);
  useLayoutEffect(() => {
    setError(undefined);
    refused.current = undefined;
  }, [route.value]);

  async function read(source: string, body: Blob, spelling: Spelling) {
    if (reading) return;
    setReading(true);
    setError(undefined);
    refused.current = undefined;
    await importGames(source, body, spelling).catch((failure) => {
      setError(failure);
      if (body instanceof File) refused.current = body;
    });
    setReading(false);
  }

  const hovering = useDrop((data) => {
    const file = data.files[0];
    if (data.files.length > 1) setError(new WordedError(() => t("import.oneFileOnly")));
    else if (file) read(file.name, file, { encoding, letters });
    else read(t("import.droppedText"), new Blob([data.getData("text/plain")]), { letters });
  });

  return (
    <div class="page narrow">
      <header class="learn-intro">
        <h1>{t("import.importGames")}</h1>
        <p class="muted">{t("import.intro")}</p>
      </header>
      {upload ? (
        <>
          <ErrorLine text={errorText(error)} />
          <ImportedFile key={upload.id} upload={upload} />
        </>
      ) : (
        <form
          class="card stack"
          onSubmit={(event) => {
            event.preventDefault();
            read(t("import.pastedText"), new Blob([pasted]), { letters });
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
                <Button onClick={() => chooser.current?.click()}>{t("common.chooseAFile")}</Button>
              </>
            )}
          </div>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              if (file) read(file.name, file, { encoding, letters });
              currentTarget.value = ""; // Or choosing the same file again would do nothing.
            }}
          />
          <ErrorLine text={errorText(error)} />
          <EncodingMenu
            value={encoding}
            onChange={(chosen) => {
              setEncoding(chosen);
              if (refused.current) read(refused.current.name, refused.current, { encoding: chosen, letters });
            }}
          />
          <LettersMenu
            value={letters}
            onChange={(chosen) => {
              setLetters(chosen);
              if (refused.current) read(refused.current.name, refused.current, { encoding, letters: chosen });
            }}
          />
          <label class="field">
            <span class="hint">{t("import.orPastePgn")}</span>
            <textarea
              class="input pgn-text"
              rows={7}
              required
              spellcheck={false}
              autocapitalize="off"
              placeholder={t("import.example")}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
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
