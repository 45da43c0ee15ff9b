import { useState } from "preact/hooks";
import type { Variant } from "../api/wire";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { fetchPosition, withRoute } from "./api";

interface Props {
  page: "analysis" | "think";
  fen: string;
  variant: Variant;
}

/** Shows a FEN, and opens page on another that is typed or pasted over it, once the server accepts it. */
export function FenForm({ page, fen, variant }: Props) {
  const [draft, setDraft] = useState({ over: fen, text: fen });
  const text = draft.over === fen ? draft.text : fen;
  const load = useAction(async () => {
    const position = await fetchPosition({ fen: text.trim(), variant });
    navigate(withRoute(page, { fen: position.fen, variant: position.variant }));
  });
  return (
    <form class="fen-form" onSubmit={load.run}>
      <div class="inline-form">
        <TextField
          label={t("common.fen")}
          required
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onChange={(typed) => setDraft({ over: fen, text: typed })}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button type="submit" aria-busy={load.busy}>
          {t("learn.load")}
        </Button>
      </div>
      <ErrorLine text={text === fen ? "" : load.error} />
    </form>
  );
}
