import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { ensureSession, me, session } from "../api/session";
import { toastError } from "../app/announce";
import { HostPage } from "../app/features";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";

/** Anyone else gets the host's page, which says how to become one. */
export function ForHosts({ children }: { children: ComponentChildren }) {
  return session.value.host ? children : <HostPage section="" />;
}

export function ForPupils({ children }: { children: ComponentChildren }) {
  const askName = () => ensureSession().catch(toastError);
  useEffect(() => void askName(), []);
  if (me.value) return children;
  return (
    <Notice page icon="send" title={t("sets.fromCoach")} text={t("sets.needName")}>
      <Button variant="primary" onClick={askName}>
        {t("common.start")}
      </Button>
    </Notice>
  );
}
