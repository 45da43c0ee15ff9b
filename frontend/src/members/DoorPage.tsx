import "./members.css";
import { useEffect, useState } from "preact/hooks";
import { AfterLeaving } from "../account/AfterLeaving";
import { hasCode, request } from "../api/client";
import { signIn } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { DoorList, DoorName } from "../api/wire";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { byName } from "./names";

const refreshMs = 2000;

/** A name can be taken only once, and small fingers slip. */
function IsThisYou({ code, who, onClose }: { code: string; who: DoorName; onClose(): void }) {
  const enter = useAction(async () => {
    await signIn({ door: code, member: who.id });
    navigate("", { replace: true });
  });
  return (
    <Dialog title={t("members.isThisYou")} onClose={onClose}>
      <p class="door-name">
        <bdi>{who.name}</bdi>
      </p>
      <ErrorLine text={enter.error} />
      <div class="row even">
        <Button onClick={onClose}>{t("members.notMe")}</Button>
        <Button variant="primary" icon="check" aria-busy={enter.busy} onClick={enter.run}>
          {t("members.thatIsMe")}
        </Button>
      </div>
    </Dialog>
  );
}

function Names({ code }: { code: string }) {
  const list = useLoad((signal) => request<DoorList>("door", { body: { code }, signal }), [code]);
  const isShut = hasCode(list.cause, "door_not_found", "rate_limited");
  useEffect(() => {
    if (!list.done || isShut) return;
    const timer = setTimeout(list.retry, refreshMs);
    return () => clearTimeout(timer);
  }, [list.done, isShut]);
  const [tapped, setTapped] = useState<DoorName>();
  if (isShut || (list.error && !list.latest)) {
    return (
      <Notice page title={t("members.cannotComeIn")} text={list.error}>
        <LinkButton variant="primary" href="./">
          {t("common.goToTheLobby")}
        </LinkButton>
      </Notice>
    );
  }
  if (!list.latest) return <Loading />;
  return (
    <div class="page">
      <h1>{t("members.tapYourName")}</h1>
      <div class="door-names">
        {byName(list.latest.names).map((who) => (
          <Button
            key={who.id}
            icon={who.taken ? "check" : undefined}
            disabled={who.taken}
            onClick={() => setTapped(who)}
          >
            <bdi>{who.name}</bdi>
          </Button>
        ))}
      </div>
      <p class="muted">{t("members.nameMissing")}</p>
      {tapped && <IsThisYou code={code} who={tapped} onClose={() => setTapped(undefined)} />}
    </div>
  );
}

/** The child's side of the door. Its code is the address's fragment. */
export function DoorPage() {
  useTitle(t("members.tapYourName"));
  const code = route.value.hash.slice(1);
  return (
    <AfterLeaving>
      <Names key={code} code={code} />
    </AfterLeaving>
  );
}
