import { useRef, useState } from "preact/hooks";
import { blocked, session } from "../api/session";
import { Dialog } from "../ui/Dialog";
import { bdi, rich, t } from "../words/say";
import { Leave, LeaveBlocked } from "./Leave";
import { isRemembered } from "./people";

/**
 * For a way to sign in that is shown while someone may still be signed in. If that would lose them,
 * makeWay first asks, in the dialog, and only then calls go.
 */
export function useMakingWay() {
  const [waiting, setWaiting] = useState<{ go(): void }>();
  const hasAgreed = useRef(false);
  const { player, hasCard } = session.value;
  // A page is not told who was blocked, nor so whether they have a way back.
  const mayLose = blocked.value || (player && !hasCard && !isRemembered(player.id));

  function makeWay(go: () => void) {
    if (mayLose && !hasAgreed.current) setWaiting({ go });
    else go();
  }
  function agree() {
    hasAgreed.current = true;
    setWaiting(undefined);
    waiting?.go();
  }
  const dialog = waiting && (
    <Dialog title={t("account.changePlayer")} onClose={() => setWaiting(undefined)}>
      {player ? (
        <Leave
          anyway={<span>{rich("account.forgetThem", { name: player.name, bdi })}</span>}
          onLeave={agree}
        />
      ) : (
        <LeaveBlocked onLeave={agree} />
      )}
    </Dialog>
  );
  return { makeWay, dialog };
}
