import { useState } from "preact/hooks";
import { SignInButton } from "../account/Greeting";
import { NotYou } from "../account/NotYou";
import { Remembering } from "../account/Remembering";
import { request } from "../api/client";
import { config, me, rename, session } from "../api/session";
import type { TransferOffer } from "../api/wire";
import { soundOn, theme } from "../app/preferences";
import { publicLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { bound, Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { waitText } from "../words/format";
import { bdi, rich, t } from "../words/say";
import { BoardSettings } from "./BoardSettings";

const themes = () =>
  [
    { value: "auto", label: t("account.automatic") },
    { value: "light", label: t("account.light") },
    { value: "dark", label: t("account.dark") },
  ] as const;

function RenameForm({ current }: { current: string }) {
  const [name, setName] = useState(current);
  const [saved, setSaved] = useState<string>();
  const save = useAction(() => rename(name).then(() => setSaved(name)));
  return (
    <form class="stack" onSubmit={save.run}>
      <div class="inline-form">
        <TextField label={t("account.yourName")} required value={name} onChange={setName} />
        <Button type="submit" icon={saved === name ? "check" : undefined} aria-busy={save.busy}>
          {saved === name ? t("account.saved") : t("account.rename")}
        </Button>
      </div>
      <ErrorLine text={save.error} />
    </form>
  );
}

function Transfer() {
  const [ticket, setTicket] = useState<TransferOffer>();
  const create = useAction(async () => setTicket(await request("me/transfer", { method: "POST" })));
  return (
    <>
      <Button icon="link" aria-busy={create.busy} onClick={create.run}>
        {t("account.moveToAnotherDevice")}
      </Button>
      <ErrorLine text={create.error} />
      {ticket && (
        <Dialog title={t("account.moveToAnotherDevice")} onClose={() => setTicket(undefined)}>
          <ShareLink link={publicLink(`transfer#${ticket.code}`)} />
          <p>{t("account.typeTransfer")}</p>
          <p class="transfer-code" translate={false}>
            {ticket.code.replace(/.{5}(?!$)/g, "$& ")}
          </p>
          <p class="hint">{t("account.transferHint", { wait: waitText(ticket.expiresInMs) })}</p>
        </Dialog>
      )}
    </>
  );
}

export function SettingsDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t("common.settings")} onClose={onClose}>
      {me.value && (
        <>
          <div class="row spread muted">
            <span>{rich("account.playingAs", { name: me.value.name, bdi })}</span>
            <NotYou />
          </div>
          <RenameForm current={me.value.name} />
          {!session.value.limited && <Transfer />}
        </>
      )}
      {!me.value && <SignInButton />}
      <Remembering />
      <Choice label={t("account.theme")} options={themes()} {...bound(theme)} />
      <Checkbox label={t("account.playSounds")} checked={soundOn.value} onChange={bound(soundOn).onChange} />
      <BoardSettings />
      <p class="hint">
        {rich("account.freeSoftware", {
          version: config.version,
          link: (text) => (
            <a href="notices.txt" target="_blank" rel="noopener">
              {text}
            </a>
          ),
        })}
      </p>
    </Dialog>
  );
}
