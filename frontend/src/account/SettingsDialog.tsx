import { useState } from "preact/hooks";
import { request } from "../api/client";
import { config, me, rename } from "../api/session";
import { soundOn, theme } from "../app/preferences";
import { waitText } from "../game/words";
import { publicLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { NotYou } from "./NotYou";

const themes = [
  { value: "auto", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const;

function RenameForm({ current }: { current: string }) {
  const [name, setName] = useState(current);
  const [saved, setSaved] = useState<string>();
  const save = useAction(() => rename(name).then(() => setSaved(name)));
  return (
    <form class="stack" onSubmit={save.run}>
      <div class="inline-form">
        <TextField label="Your name" required value={name} onChange={setName} />
        <Button type="submit" icon={saved === name ? "check" : undefined} aria-busy={save.busy}>
          {saved === name ? "Saved" : "Rename"}
        </Button>
      </div>
      <ErrorLine text={save.error} />
    </form>
  );
}

function Transfer() {
  const [ticket, setTicket] = useState<{ code: string; expiresInMs: number }>();
  const create = useAction(async () => setTicket(await request("me/transfer", { method: "POST" })));
  return (
    <>
      <Button icon="link" aria-busy={create.busy} onClick={create.run}>
        Move to another device
      </Button>
      <ErrorLine text={create.error} />
      {ticket && (
        <Dialog title="Move to another device" onClose={() => setTicket(undefined)}>
          <ShareLink link={publicLink(`transfer#${ticket.code}`)} />
          <p class="hint">
            Open this link on your other device to have your seats and games there. It works once, for{" "}
            {waitText(ticket.expiresInMs)}. Whoever opens it plays as you, so keep it to yourself.
          </p>
        </Dialog>
      )}
    </>
  );
}

export function SettingsDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Settings" onClose={onClose}>
      {me.value && (
        <>
          <div class="row spread muted">
            <span>
              Playing as <bdi>{me.value.name}</bdi>.
            </span>
            <NotYou />
          </div>
          <RenameForm current={me.value.name} />
          <Transfer />
        </>
      )}
      <Choice
        label="Theme"
        options={themes}
        value={theme.value}
        onChange={(value) => {
          theme.value = value;
        }}
      />
      <Checkbox
        label="Play sounds"
        checked={soundOn.value}
        onChange={(on) => {
          soundOn.value = on;
        }}
      />
      <p class="hint">
        Chessroom {config.version} is free software.{" "}
        <a href="notices.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </Dialog>
  );
}
