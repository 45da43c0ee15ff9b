import { useState } from "preact/hooks";
import { usePolled } from "../api/usePolled";
import type { PuzzleSet, SetShelf } from "../api/wire";
import { toastError } from "../app/announce";
import { navigate } from "../app/router";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { dateText, factsText } from "../words/format";
import { t } from "../words/say";
import { hostPath, setSent } from "./api";
import { Sources } from "./Sources";

/** The host's tab: the ways to make a set, and those that the club has. */
export function SetsSection() {
  const { value, error } = usePolled<SetShelf>("host/sets");
  return (
    <>
      <section class="card stack" aria-label={t("sets.newSet")}>
        <h2>{t("sets.newSet")}</h2>
        <p class="muted">{t("sets.intro")}</p>
        <Sources />
      </section>
      <ErrorLine text={error ?? ""} />
      {!value && !error && <Loading />}
      {!!value?.sets.length && (
        <section class="card flush" aria-label={t("sets.yours")}>
          <div class="host-card-head">
            <h2>{t("sets.yours")}</h2>
          </div>
          <ul class="rows">
            {value.sets.map((set) => (
              <SetRow key={set.id} set={set} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function SetRow({ set: { id, name, count, created, sent } }: { set: PuzzleSet }) {
  const [busy, setBusy] = useState(false);
  function send() {
    setBusy(true);
    setSent(id, true)
      .then(() => navigate(hostPath(id)), toastError)
      .finally(() => setBusy(false));
  }
  return (
    <li class="list-row">
      <span class="list-row-text">
        <span class="host-name">
          <a class="host-room" href={hostPath(id)}>
            <bdi>{name}</bdi>
          </a>
          {!!sent && <span class="badge good">{t("sets.sent")}</span>}
        </span>
        <span class="hint">{factsText(t("sets.count", { count }), dateText(created))}</span>
      </span>
      {sent ? (
        <LinkButton href={hostPath(id)}>{t("sets.watch")}</LinkButton>
      ) : (
        <Button icon="send" aria-label={t("sets.sendNamed", { name })} aria-disabled={busy} onClick={send}>
          {t("sets.sendShort")}
        </Button>
      )}
    </li>
  );
}
