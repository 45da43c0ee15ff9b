import { useState } from "preact/hooks";
import { hasCode } from "../api/client";
import { config, startSession } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorLine, TextField, useAction } from "../ui/forms";

/** Starts a session. It asks for the server's access code too, unless the link brought it. */
export function NameForm({ onDone }: { onDone?(): void }) {
  const [name, setName] = useState("");
  const [code, setCode] = useState(new URLSearchParams(location.hash.slice(1)).get("code") ?? "");
  const [askingCode, setAskingCode] = useState(config.accessCode && !code);

  const start = useAction(async () => {
    try {
      await startSession({ name, accessCode: code || undefined });
    } catch (error) {
      if (!hasCode(error, "unauthorized")) throw error;
      setAskingCode(true);
      throw new Error("That access code is not right. Ask whoever runs this server for it.");
    }
    onDone?.();
  });

  return (
    <form class="stack" onSubmit={start.run}>
      <TextField
        label="Your name"
        hint="Other players will see it. This browser remembers it, with no account or password."
        autofocus
        required
        value={name}
        onChange={setName}
      />
      {askingCode && (
        <TextField
          label="Access code"
          required
          autocapitalize="off"
          spellcheck={false}
          value={code}
          onChange={setCode}
        />
      )}
      <ErrorLine text={start.error} />
      <Button type="submit" variant="primary" aria-busy={start.busy}>
        Continue
      </Button>
    </form>
  );
}
