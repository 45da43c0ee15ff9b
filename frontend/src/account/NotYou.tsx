import { useState } from "preact/hooks";
import { endSession, me } from "../api/session";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { t } from "../words/say";

/** Lets the next person at a shared computer start as a new player. */
export function NotYou() {
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <Button variant="quiet" class="link" onClick={() => setConfirming(true)}>
        {t("account.notYou")}
      </Button>
      {confirming && (
        <Confirm
          title={t("account.forgetQuestion")}
          text={t("account.forgetWarning", { name: me.value?.name ?? "" })}
          action={t("account.newPlayer")}
          onConfirm={() => endSession().catch(toastError)}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
