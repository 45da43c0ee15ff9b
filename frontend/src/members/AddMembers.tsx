import { signal } from "@preact/signals";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { request, WordedError } from "../api/client";
import type { ClassPreview, ListLayout } from "../api/wire";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { LayoutChoice } from "./LayoutChoice";
import { type Corrections, NameCheck } from "./NameCheck";

/** What has been pasted. It outlasts a look at another section, and is never stored. */
export const pasted = signal("");

/** Takes a class list, and shows what was understood before it adds anyone. */
export function AddMembers({ onCancel }: { onCancel?(): void }) {
  const id = useId();
  const [reading, setReading] = useState<{ preview: ClassPreview; number: number }>();
  const asked = useRef(0);
  const corrections = useRef<Corrections>(new Map()).current;
  async function read(layout?: ListLayout) {
    const number = ++asked.current;
    const preview = await request<ClassPreview>("host/members/preview", {
      body: { text: pasted.peek(), layout },
    });
    if (preview.rows.length === 0) throw new WordedError(() => t("members.emptyList"));
    if (number === asked.current) setReading({ preview, number });
  }
  const check = useAction(() => {
    corrections.clear();
    return read();
  });
  const clear = () => {
    pasted.value = "";
  };
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [!reading]);

  if (reading) {
    return (
      <section class="card stack">
        <h2 ref={heading} tabIndex={-1}>
          {t("members.checkTitle")}
        </h2>
        <p class="muted">{t("members.checkText")}</p>
        <LayoutChoice preview={reading.preview} onChange={(layout) => read(layout).catch(toastError)} />
        <NameCheck
          key={reading.number}
          rows={reading.preview.rows}
          corrections={corrections}
          onAdded={clear}
          onBack={() => setReading(undefined)}
        />
      </section>
    );
  }
  return (
    <form class="card stack" onSubmit={check.run}>
      <h2>{t("members.add")}</h2>
      <p class="muted">{t("members.addText")}</p>
      <div class="field">
        <label for={id}>{t("members.classList")}</label>
        <textarea
          id={id}
          class="input"
          rows={9}
          required
          dir="auto"
          spellcheck={false}
          value={pasted.value}
          onInput={(event) => {
            pasted.value = event.currentTarget.value;
          }}
        />
      </div>
      <ErrorLine text={check.error} />
      <div class="row">
        <Button type="submit" variant="primary" aria-busy={check.busy}>
          {t("members.check")}
        </Button>
        {onCancel && (
          <Button
            onClick={() => {
              clear();
              onCancel();
            }}
          >
            {t("common.cancel")}
          </Button>
        )}
      </div>
    </form>
  );
}
