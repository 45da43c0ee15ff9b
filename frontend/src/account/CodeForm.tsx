import { useState } from "preact/hooks";
import { hasCode, WordedError } from "../api/client";
import { signIn } from "../api/session";
import { doorCodeLength, transferLength } from "../api/wire";
import { toastError } from "../app/announce";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { Checkbox, ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { useMakingWay } from "./makingWay";
import { rememberNewcomer } from "./people";

/** The code in what was typed, or in a link that was pasted whole. */
function codeIn(typed: string): string {
  return typed.replace(/.*#(card=)?/, "").replace(/[^\p{L}\p{N}]/gu, "");
}

/** The one field for a card, a transfer code, or the code of the class's door. */
export function CodeForm({ autofocus, onDoor }: { autofocus?: boolean; onDoor?(): void }) {
  const [typed, setTyped] = useState("");
  const [stay, setStay] = useState(false);
  const { makeWay, dialog } = useMakingWay();
  const code = codeIn(typed);

  function submit(event: Event) {
    event.preventDefault();
    if (code.length !== doorCodeLength) return makeWay(enter.run);
    onDoor?.();
    navigate(`door#${code}`);
  }

  const enter = useAction(async () => {
    try {
      const way = code.length === transferLength ? { transfer: code } : { card: code || typed, brief: !stay };
      await signIn(way, "", stay ? () => rememberNewcomer().catch(toastError) : undefined);
    } catch (error) {
      if (hasCode(error, "card_not_found", "transfer_not_found"))
        throw new WordedError(() => t("account.codeNotFound"));
      throw error;
    }
  });

  return (
    <form class="stack" onSubmit={submit}>
      <TextField
        label={t("account.code")}
        hint={t("account.codeHint")}
        class="input code-input"
        autofocus={autofocus}
        required
        autocapitalize="characters"
        autocorrect="off"
        spellcheck={false}
        value={typed}
        onChange={setTyped}
      />
      <Checkbox label={t("account.rememberMe")} checked={stay} onChange={setStay} />
      <ErrorLine text={enter.error} />
      <Button type="submit" variant="primary" aria-busy={enter.busy}>
        {t("account.signIn")}
      </Button>
      {dialog}
    </form>
  );
}
