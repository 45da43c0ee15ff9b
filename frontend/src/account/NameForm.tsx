import { useState } from "preact/hooks";
import { hasCode, WordedError } from "../api/client";
import { config, signIn } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";

/** Starts a session. It asks for the server's access code too, unless the link brought it. */
export function NameForm() {
  const [name, setName] = useState("");
  const [code, setCode] = useState(new URLSearchParams(location.hash.slice(1)).get("code") ?? "");
  const [askingCode, setAskingCode] = useState(config.accessCode && !code);

  const start = useAction(async () => {
    try {
      await signIn({ name, accessCode: code || undefined });
    } catch (error) {
      if (!hasCode(error, "unauthorized")) throw error;
      setAskingCode(true);
      throw new WordedError(() => t("account.wrongCode"));
    }
  });

  return (
    <form class="stack" onSubmit={start.run}>
      <TextField
        label={t("account.yourName")}
        hint={t("account.nameHint")}
        autofocus
        required
        value={name}
        onChange={setName}
      />
      {askingCode && (
        <TextField
          label={t("account.accessCode")}
          required
          autocapitalize="off"
          spellcheck={false}
          value={code}
          onChange={setCode}
        />
      )}
      <ErrorLine text={start.error} />
      <Button type="submit" variant="primary" aria-busy={start.busy}>
        {t("account.continue")}
      </Button>
    </form>
  );
}
