import { signal } from "@preact/signals";
import { errorText } from "../api/client";
import { t } from "../words/say";

interface Line {
  id: number;
  text: string;
  /** The page's when it was worded, which it keeps through a change of language. */
  lang: string;
  dir: "ltr" | "rtl";
  clipped?: boolean;
}

const keptLines = 8;
const toastMs = 6000;

const spoken = signal<Line[]>([]);
const toasted = signal<Line | null>(null);
let lastId = 0;

function lineOf(text: string): Line {
  const { lang, dir } = document.documentElement;
  return { id: ++lastId, text, lang, dir: dir === "rtl" ? "rtl" : "ltr" };
}

const Said = ({ line: { text, lang, dir, clipped } }: { line: Line }) => (
  <p lang={lang} dir={dir} class={clipped ? "clipped" : undefined}>
    {text}
  </p>
);

/** Says text to screen readers only. */
export function announce(text: string) {
  spoken.value = [...spoken.peek().slice(1 - keptLines), lineOf(text)];
}

/** Shows text for a few seconds, and says it to screen readers. clipped shows only its start. */
export function toast(text: string, { clipped = false } = {}) {
  const line = { ...lineOf(text), clipped };
  toasted.value = line;
  setTimeout(() => {
    if (toasted.value === line) toasted.value = null;
  }, toastMs);
}

export function toastError(error: unknown) {
  toast(errorText(error));
}

/** The live regions. They must be on the page before anything is put into them. */
export function Announcements() {
  return (
    <>
      <div class="visually-hidden" role="log" aria-live="polite" aria-label={t("app.announcements")}>
        {spoken.value.map((line) => (
          <Said key={line.id} line={line} />
        ))}
      </div>
      <div class="toasts" role="alert">
        {toasted.value && <Said key={toasted.value.id} line={toasted.value} />}
      </div>
    </>
  );
}
