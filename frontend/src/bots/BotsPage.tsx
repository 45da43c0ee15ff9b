import "./bots.css";
import { useState } from "preact/hooks";
import { request } from "../api/client";
import { club } from "../api/club";
import { ensureSession, me } from "../api/session";
import { usePolled } from "../api/usePolled";
import type { BotToken, OwnBot, OwnBots } from "../api/wire";
import { toastError } from "../app/announce";
import { useTitle } from "../app/title";
import { PlayerName } from "../game/PlayerName";
import { Button, classes } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { MishapList } from "./MishapList";
import { TokenDialog } from "./TokenDialog";

const everyMs = 3000;

interface CardProps {
  bot: OwnBot;
  /** A host may have a class's bots, so not every one's mishaps are followed. */
  unfolded: boolean;
  onToken(token: BotToken): void;
  onRemoved(): void;
}

function BotCard({ bot, unfolded, onToken, onRemoved }: CardProps) {
  const { id, name, online, blocked } = bot;
  const [asking, setAsking] = useState<"token" | "remove">();
  const [open, setOpen] = useState(unfolded);
  const replace = () => request<BotToken>(`me/bots/${id}/token`, { method: "POST" }).then(onToken);
  const remove = () => request(`me/bots/${id}`, { method: "DELETE" }).then(onRemoved);
  return (
    <section class="card stack bot-card" aria-label={name}>
      <div class="row spread">
        <h2>
          <PlayerName of={{ id, name, bot: true }} />
        </h2>
        <span class={classes("badge", online && "good", blocked && "bad")}>
          {t("bots.state", { state: blocked ? "blocked" : online ? "online" : "offline" })}
        </span>
      </div>
      <div class="row">
        <Button icon="repeat" onClick={() => setAsking("token")}>
          {t("bots.action", { action: "token" })}
        </Button>
        <Button icon="trash" onClick={() => setAsking("remove")}>
          {t("bots.action", { action: "remove" })}
        </Button>
      </div>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{t("bots.mishaps")}</summary>
        {open && <MishapList bot={id} />}
      </details>
      {asking && (
        <Confirm
          title={t("bots.confirmTitle", { action: asking, name })}
          text={t("bots.confirmText", { action: asking })}
          action={t("bots.action", { action: asking })}
          onConfirm={() => (asking === "token" ? replace() : remove()).catch(toastError)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </section>
  );
}

function Workshop() {
  const own = usePolled<OwnBots>("me/bots", everyMs);
  const [name, setName] = useState("");
  const [token, setToken] = useState<BotToken>();
  const { run, busy, error } = useAction(async () => {
    setToken(await request<BotToken>("me/bots", { body: { name } }));
    setName("");
    own.retry();
  });
  return (
    <>
      {!club.value.noBots && (
        <form class="stack" onSubmit={run}>
          <div class="inline-form">
            <TextField label={t("bots.name")} value={name} onChange={setName} required />
            <Button type="submit" variant="primary" aria-busy={busy}>
              {t("bots.make")}
            </Button>
          </div>
          <ErrorLine text={error} />
        </form>
      )}
      <Failure of={own} />
      {own.value?.bots.map((bot, i) => (
        <BotCard key={bot.id} bot={bot} unfolded={i < 2} onToken={setToken} onRemoved={own.retry} />
      ))}
      {token && <TokenDialog bot={token} onClose={() => setToken(undefined)} />}
    </>
  );
}

export function BotsPage() {
  useTitle(t("bots.title"));
  return (
    <div class="page stack bots-page">
      <h1>{t("bots.title")}</h1>
      <p class="muted">{club.value.noBots ? t("bots.turnedOff") : t("bots.intro")}</p>
      {me.value ? (
        <Workshop key={me.value.id} />
      ) : (
        <Button variant="primary" onClick={ensureSession}>
          {t("challenges.giveName")}
        </Button>
      )}
    </div>
  );
}
