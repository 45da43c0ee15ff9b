import { AfterLeaving } from "../account/AfterLeaving";
import { hasCode, WordedError } from "../api/client";
import { me, signIn } from "../api/session";
import { toast } from "../app/announce";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";

/** It waits for a tap, so that a messenger's preview of the link cannot use it up. */
function Transfer() {
  useTitle(t("transfer.moveToThisDevice"));
  const move = useAction(async () => {
    try {
      await signIn({ transfer: route.value.hash.slice(1) }, "games");
    } catch (error) {
      if (!hasCode(error, "transfer_not_found", "bad_request")) throw error;
      throw new WordedError(() => t("transfer.linkUsed"));
    }
    toast(t("transfer.done", { name: me.peek()?.name ?? "" }));
    navigate("games", { replace: true });
  });
  return (
    <Notice page icon="link" title={t("transfer.playOnThisDevice")} text={t("transfer.intro")}>
      <Button variant="primary" aria-busy={move.busy} onClick={move.run}>
        {t("transfer.bringMyGamesHere")}
      </Button>
      <LinkButton href="./">{t("common.cancel")}</LinkButton>
      <ErrorLine text={move.error} />
    </Notice>
  );
}

export function TransferPage() {
  return (
    <AfterLeaving>
      <Transfer />
    </AfterLeaving>
  );
}
