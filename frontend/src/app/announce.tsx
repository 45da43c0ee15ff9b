import { signal } from "@preact/signals";
import { errorText } from "../api/client";
import { t } from "../words/say";

interface Line {
  id: number;
  text: string;
  clipped?: boolean;
}

const keptLines = 8;
const toastMs = 6000;

const spoken = signal<Line[]>([]);
const toasted = signal<Line | null>(null);
let lastId = 0;

/** Says text to screen readers only. */
export function announce(text: string) {
  spoken.value = [...spoken.peek().slice(1 - keptLines), { id: ++lastId, text }];
}

/** Shows text for a few seconds, and says it to screen readers. clipped shows only its start. */
export function toast(text: string, { clipped = false } = {}) {
  const line = { id: ++lastId, text, clipped };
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
          <p key={line.id}>{line.text}</p>
        ))}
      </div>
      <div class="toasts" role="alert">
        {toasted.value && (
          <p key={toasted.value.id} class={toasted.value.clipped ? "clipped" : undefined}>
            {toasted.value.text}
          </p>
        )}
      </div>
    </>
  );
}
