import { useMemo, useState } from "preact/hooks";
import { request } from "../api/client";
import { config } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { ClassPreview, EnrolRequest, NewMembers, PreviewRow } from "../api/wire";
import { Button, classes } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { showCards } from "./freshCards";

const typingMs = 300;

function noteOn(row: PreviewRow, ticked: boolean, isTwin: boolean): string {
  if (!ticked && row.skipped)
    return row.skipped === "heading" ? t("members.rowHeading") : t("members.rowNoName");
  if (row.unfit?.key === "text.tooLong") return t("members.rowTooLong", { max: config.limits.playerName });
  if (row.unfit) return t("members.rowUnfit");
  if (row.namesake) return ticked ? t("members.rowNamesake") : t("members.rowMember");
  return ticked && isTwin ? t("members.rowTwin") : "";
}

/** What the host has changed by hand, by the list's line. It outlasts a change of columns. */
export type Corrections = Map<number, { name?: string; ticked?: boolean }>;

interface NameCheckProps {
  rows: PreviewRow[];
  corrections: Corrections;
  onAdded(): void;
  onBack(): void;
}

/** The names that were understood, to edit and untick before anyone is added. */
export function NameCheck({ rows, corrections, onAdded, onBack }: NameCheckProps) {
  // A line that holds several children does not say which of them was corrected.
  const ownLine = (at: number) => {
    const line = rows[at]?.line ?? 0;
    return rows[at - 1]?.line === line || rows[at + 1]?.line === line ? 0 : line;
  };
  const [entries, setEntries] = useState(() =>
    rows.map(({ name, skipped, namesake }, i) => ({
      name,
      ticked: !skipped && !namesake,
      ...corrections.get(ownLine(i)),
    })),
  );
  const [isEdited, setIsEdited] = useState(corrections.size > 0);
  const edit = (at: number, change: Partial<(typeof entries)[number]>) => {
    setEntries(entries.map((entry, i) => (i === at ? { ...entry, ...change } : entry)));
    setIsEdited(true);
    const line = ownLine(at);
    if (line) corrections.set(line, { ...corrections.get(line), ...change });
  };
  // The server judges names, so it is asked again about those that have been edited.
  const judged = useLoad(
    async (signal) => {
      if (!isEdited) return rows;
      const body = { names: entries.map(({ name }) => name) };
      return (await request<ClassPreview>("host/members/preview", { body, signal })).rows;
    },
    [entries],
    typingMs,
  );
  const shown = entries.map((entry, i) => ({
    ...(judged.latest ?? rows)[i],
    ...entry,
    line: i,
    skipped: rows[i]?.skipped,
  }));
  const chosen = shown.filter(({ ticked }) => ticked);
  const names = chosen.map(({ name }) => name);
  const uses = new Map<string, number>();
  const fold = (name: string) => name.trim().toLowerCase();
  for (const name of names) uses.set(fold(name), (uses.get(fold(name)) ?? 0) + 1);

  // Tried again with the same key, as after an answer that was lost, it adds nobody twice.
  const key = useMemo(() => crypto.getRandomValues(new Uint32Array(4)).join("-"), [entries]);
  const add = useAction(async () => {
    // Someone whose namesake is shown here, ticked or not, is known to be another child.
    const known = new Set(shown.filter(({ namesake }) => namesake).map(({ name }) => fold(name)));
    const body: EnrolRequest = {
      names,
      key,
      namesakes: names.filter((name) => known.has(fold(name))).length,
    };
    showCards((await request<NewMembers>("host/members", { body })).members);
    onAdded();
  });

  return (
    <>
      <ul class="name-check">
        {shown.map((row, i) => {
          const note = noteOn(row, row.ticked, (uses.get(fold(row.name)) ?? 0) > 1);
          return (
            <li key={row.line} class={classes(!row.ticked && "left-out")}>
              <label class="checkbox">
                <input
                  type="checkbox"
                  aria-label={t("members.addName", { name: row.name })}
                  checked={row.ticked}
                  onChange={(event) => edit(i, { ticked: event.currentTarget.checked })}
                />
              </label>
              <input
                class="input"
                dir="auto"
                autocomplete="off"
                spellcheck={false}
                aria-label={t("members.nameNumber", { number: i + 1 })}
                aria-invalid={row.ticked && !!row.unfit}
                aria-describedby={note ? `name-note-${i}` : undefined}
                value={row.name}
                onInput={(event) => edit(i, { name: event.currentTarget.value })}
              />
              {note && (
                <p id={`name-note-${i}`} class="hint">
                  {note}
                </p>
              )}
            </li>
          );
        })}
      </ul>
      <div class="stack">
        <ErrorLine text={add.error} />
        <div class="row">
          <Button variant="primary" aria-disabled={names.length === 0} aria-busy={add.busy} onClick={add.run}>
            {t("members.addCount", { count: names.length })}
          </Button>
          <Button onClick={onBack}>{t("members.changeList")}</Button>
        </div>
      </div>
    </>
  );
}
