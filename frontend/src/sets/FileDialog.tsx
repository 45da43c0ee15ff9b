import { useId, useRef, useState } from "preact/hooks";
import { maxSetName, maxSetPuzzles, type SetIntake } from "../api/wire";
import { LettersMenu } from "../learn/LettersMenu";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { addPuzzles } from "./api";
import { Report } from "./Report";
import type { SourceProps } from "./Sources";

/** PGN has a tag or a first move at the start of a line, which no row of CSV does. */
const startOfPgn = /^\s*(\[\w+\s+"|1\.\s*\p{L}{1,2}[1-8])/mu;

export function FileDialog({ id, onAdded, onClose }: SourceProps) {
  const fieldId = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [pasted, setPasted] = useState("");
  const [letters, setLetters] = useState("");
  const [failed, setFailed] = useState<SetIntake>();
  const { run, busy, error } = useAction(async () => {
    setFailed(undefined);
    const body = file ?? new Blob([pasted]);
    const isPgn = /\.pgn$/i.test(file?.name ?? "") || startOfPgn.test(await body.slice(0, 1 << 16).text());
    const stem = [...(file?.name.replace(/\.\w+$/, "") ?? "")].slice(0, maxSetName).join("");
    const target = id ? { id } : { name: stem.trim() || t("sets.pastedName") };
    const intake = await addPuzzles(target, isPgn ? "pgn" : "csv", body, letters);
    if (intake.set) onAdded(intake);
    else setFailed(intake);
  });
  return (
    <Dialog title={t("sets.fromFile")} onClose={onClose}>
      <form class="stack" onSubmit={run}>
        <p class="muted">{t("sets.fileHelp", { max: maxSetPuzzles })}</p>
        {/* The input's own button would be in the browser's language, and not the page's. */}
        <div class="row set-file">
          <Button onClick={() => chooser.current?.click()}>{t("common.chooseAFile")}</Button>
          <output>
            <bdi>{file?.name}</bdi>
          </output>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={(event) => setFile(event.currentTarget.files?.[0])}
          />
        </div>
        {!file && (
          <div class="field">
            <label for={fieldId}>{t("sets.orPaste")}</label>
            <textarea
              id={fieldId}
              class="input set-pasted"
              dir="ltr"
              rows={4}
              spellcheck={false}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </div>
        )}
        <LettersMenu value={letters} onChange={setLetters} />
        <ErrorLine text={error} />
        {failed && <Report intake={failed} />}
        <Button type="submit" variant="primary" aria-disabled={busy}>
          {id ? t("sets.addToSet") : t("sets.make")}
        </Button>
      </form>
    </Dialog>
  );
}
