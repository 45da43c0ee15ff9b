import { useState } from "preact/hooks";
import { fetchApi, WordedError } from "../api/client";
import { Button } from "../ui/Button";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { AddressPicker } from "./AddressPicker";

/** How long the browser has to begin saving a file. */
const saveTimeMs = 60_000;

/** Saves a route's file once all of it has come, so that a broken download leaves nothing behind. */
async function download(route: string, ifEmpty = () => "") {
  const response = await fetchApi(route);
  const file = await response.blob().catch(() => {
    throw new WordedError(() => t("host.downloadBroke"));
  });
  if (file.size === 0) throw new WordedError(ifEmpty);
  const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), saveTimeMs);
}

function Backup() {
  const save = useAction(() => download("host/backup"));
  return (
    <section class="card stack" aria-label={t("host.backup")}>
      <h2>{t("host.backup")}</h2>
      <p class="muted">{t("host.backupText")}</p>
      <div class="row">
        <Button icon="download" aria-busy={save.busy} onClick={save.run}>
          {t("host.downloadBackup")}
        </Button>
      </div>
      <ErrorLine text={save.error} />
    </section>
  );
}

function Games() {
  const [day, setDay] = useState("");
  // With a time and no zone, a date is read as the reader's own midnight.
  const since = day ? Math.max(0, new Date(`${day}T00:00`).getTime()) : 0;
  const save = useAction(() => download(`host/pgn?since=${since}`, () => t("host.noGames")));
  return (
    <section class="card stack" aria-label={t("host.games")}>
      <h2>{t("host.games")}</h2>
      <p class="muted">{t("host.gamesText")}</p>
      <form class="inline-form host-since" onSubmit={save.run}>
        <TextField label={t("host.since")} type="date" value={day} onChange={setDay} />
        <Button type="submit" icon="download" aria-busy={save.busy}>
          {t("host.downloadGames")}
        </Button>
      </form>
      <ErrorLine text={save.error} />
    </section>
  );
}

export function SetupSection() {
  return (
    <div class="host-columns even">
      <div class="stack">
        <Backup />
        <Games />
      </div>
      <section class="card stack" aria-label={t("host.address")}>
        <h2>{t("host.address")}</h2>
        <p class="muted">{t("host.addressText")}</p>
        <AddressPicker />
      </section>
    </div>
  );
}
