import { useState } from "preact/hooks";
import { request } from "../api/client";
import { ensureSession, me } from "../api/session";
import { useLoad, useRoute } from "../api/useLoad";
import type { ChallengeSetting, Opponents } from "../api/wire";
import { toastError } from "../app/announce";
import { useTitle } from "../app/title";
import { challenges } from "../summons/connection";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Checkbox, TextField } from "../ui/forms";
import { t } from "../words/say";
import { OpponentRow } from "./BotsOnline";
import { ChallengeLine } from "./ChallengeBar";

const typingMs = 200;

function Search() {
  const [typed, setTyped] = useState("");
  const search = typed.trim();
  const found = useLoad(
    (signal) => request<Opponents>(`opponents?${new URLSearchParams({ search })}`, { signal }),
    [search],
    typingMs,
  );
  const opponents = (search && found.latest?.opponents) || [];
  return (
    <>
      <TextField
        label={t("challenges.theirName")}
        hint={t("challenges.whoIsFound")}
        value={typed}
        onChange={setTyped}
      />
      <Failure of={found} />
      {search && found.value?.opponents.length === 0 && <p role="status">{t("challenges.nobodyFound")}</p>}
      {opponents.length > 0 && (
        <ul class="card rows">
          {opponents.map((player) => (
            <OpponentRow key={player.id} player={player}>
              <span class="hint">{t("challenges.presence", { online: player.online })}</span>
            </OpponentRow>
          ))}
        </ul>
      )}
    </>
  );
}

function OpenChallenges() {
  const open = challenges.value.filter(({ status }) => status === "open");
  if (!open.length) return null;
  return (
    <section class="stack" aria-label={t("challenges.open")}>
      <h2>{t("challenges.open")}</h2>
      <ul class="card rows">
        {open.map((challenge) => (
          <li key={challenge.id} class="list-row challenge-row">
            <ChallengeLine challenge={challenge} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Allowing() {
  const setting = useRoute<ChallengeSetting>("me/challenges");
  const [chosen, setChosen] = useState<boolean>();
  function change(allowed: boolean) {
    setChosen(allowed);
    request("me/challenges", { method: "PATCH", body: { allowed } }).catch((error) => {
      setChosen(!allowed);
      toastError(error);
    });
  }
  if (!setting.value) return <Failure of={setting} />;
  return (
    <Checkbox label={t("challenges.allow")} checked={chosen ?? !!setting.value.allowed} onChange={change} />
  );
}

export function ChallengePage() {
  useTitle(t("challenges.title"));
  return (
    <div key={me.value?.id} class="page stack challenge-page">
      <h1>{t("challenges.title")}</h1>
      {me.value ? (
        <>
          <Search />
          <OpenChallenges />
          <Allowing />
        </>
      ) : (
        <Button variant="primary" onClick={ensureSession}>
          {t("challenges.giveName")}
        </Button>
      )}
    </div>
  );
}
