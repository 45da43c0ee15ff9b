import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AfterLeaving } from "../account/AfterLeaving";
import { dropSignInLink, type SignInLink } from "../account/links";
import { request } from "../api/client";
import { me, refreshSession, session, signIn } from "../api/session";
import { toast } from "../app/announce";
import { navigate } from "../app/router";
import { useTitle } from "../app/title";
import { Button } from "../ui/Button";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { bdi, rich, t } from "../words/say";

function goTo(path: string) {
  navigate(path, { replace: true });
  dropSignInLink();
}

function Card({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{title}</h1>
        {children}
        <Button variant="quiet" onClick={dropSignInLink}>
          {t("common.cancel")}
        </Button>
      </div>
    </div>
  );
}

/** The device may be a school's, so the session is brief. */
function ByCard({ code }: { code: string }) {
  const enter = useAction(async () => {
    await signIn({ card: code, brief: true });
    toast(t("transfer.done", { name: me.peek()?.name ?? "" }));
    goTo("");
  });
  useEffect(() => {
    enter.run();
  }, []);
  if (!enter.error) return <Loading />;
  return (
    <Card title={t("transfer.cardFailed")}>
      <ErrorLine text={enter.error} />
      <Button onClick={enter.run}>{t("common.tryAgain")}</Button>
    </Card>
  );
}

function NewHost({ code }: { code: string }) {
  const [name, setName] = useState("");
  const enter = useAction(async () => {
    await signIn({ name, hostCode: code }, "host");
    goTo("host");
  });
  return (
    <Card title={t("transfer.hostTitle")}>
      <p class="muted">{t("transfer.hostText")}</p>
      <form class="stack" onSubmit={enter.run}>
        <TextField label={t("account.yourName")} autofocus required value={name} onChange={setName} />
        <ErrorLine text={enter.error} />
        <Button type="submit" variant="primary" aria-busy={enter.busy}>
          {t("account.continue")}
        </Button>
      </form>
    </Card>
  );
}

/** Whoever is signed in may be a child who forgot to sign out, so it asks before making them a host. */
function ByHostCode({ code }: { code: string }) {
  const [{ player, host, limited }] = useState(session.peek());
  const [isOther, setIsOther] = useState(false);
  const claim = useAction(async () => {
    await request("host/claim", { body: { code } });
    await refreshSession();
    goTo("host");
  });
  useEffect(() => {
    if (host) goTo("host");
  }, []);
  if (host) return <Loading />;
  if (!player || limited || isOther) {
    return (
      <AfterLeaving onCancel={dropSignInLink}>
        <NewHost code={code} />
      </AfterLeaving>
    );
  }
  return (
    <Card title={t("transfer.hostTitle")}>
      <p class="muted">{t("transfer.hostText")}</p>
      <Button variant="primary" aria-busy={claim.busy} onClick={claim.run}>
        <span>{rich("transfer.hostAs", { name: player.name, bdi })}</span>
      </Button>
      <Button onClick={() => setIsOther(true)}>{t("transfer.hostAsOther")}</Button>
      <ErrorLine text={claim.error} />
    </Card>
  );
}

/** What a card's link, or a host's, leads to. */
export function Arrival({ link: { kind, code } }: { link: SignInLink }) {
  if (kind === "host") return <ByHostCode code={code} />;
  return (
    <AfterLeaving onCancel={dropSignInLink}>
      <ByCard code={code} />
    </AfterLeaving>
  );
}
