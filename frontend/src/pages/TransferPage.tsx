import { hasCode } from "../api/client";
import { me, startSession } from "../api/session";
import { toast } from "../app/announce";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Notice } from "../ui/Notice";

/** It waits for a tap, so that a messenger's preview of the link cannot use it up. */
export function TransferPage() {
  useTitle("Move to this device");
  const move = useAction(async () => {
    try {
      await startSession({ transfer: route.value.hash.slice(1) });
    } catch (error) {
      if (!hasCode(error, "transfer_not_found", "bad_request")) throw error;
      throw new Error(
        "This link has been used, or has expired. Make a new one in Settings on your other device.",
      );
    }
    toast(`You are now ${me.peek()?.name} on this device.`);
    navigate("games", { replace: true });
  });
  const text = me.value
    ? `This browser will forget ${me.value.name}, and become the player who made the link.`
    : "Your name, seats and games will be here too.";
  return (
    <Notice page icon="link" title="Play on this device" text={text}>
      <Button variant="primary" aria-busy={move.busy} onClick={move.run}>
        Bring my games here
      </Button>
      <LinkButton href="./">Cancel</LinkButton>
      <ErrorLine text={move.error} />
    </Notice>
  );
}
