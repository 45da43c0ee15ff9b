import { hasCode } from "../api/client";
import { me, startSession } from "../api/session";
import { toast } from "../app/announce";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";

/** It waits for a tap, so that a messenger's preview of the link cannot use it up. */
export function TransferPage() {
  useTitle(t("transfer.moveToThisDevice"));
  const move = useAction(async () => {
    try {
      await startSession({ transfer: route.value.hash.slice(1) });
    } catch (error) {
      if (!hasCode(error, "transfer_not_found", "bad_request")) throw error;
      throw new Error(t("transfer.linkUsed"));
    }
    toast(t("transfer.done", { name: me.peek()?.name ?? "" }));
    navigate("games", { replace: true });
  });
  const text = me.value ? t("transfer.forgetWarning", { name: me.value.name }) : t("transfer.intro");
  return (
    <Notice page icon="link" title={t("transfer.playOnThisDevice")} text={text}>
      <Button variant="primary" aria-busy={move.busy} onClick={move.run}>
        {t("transfer.bringMyGamesHere")}
      </Button>
      <LinkButton href="./">{t("common.cancel")}</LinkButton>
      <ErrorLine text={move.error} />
    </Notice>
  );
}
