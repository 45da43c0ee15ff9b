import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { doubtSession, session } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { bdi, rich, t } from "../words/say";
import { isRemembered, remember, usePeople } from "./people";

interface LeaveProps {
  /** The label of the button that goes on and loses the player. */
  anyway: ComponentChildren;
  onLeave(): unknown;
  /** Shown only if the player loses nothing by leaving. */
  children?: ComponentChildren;
}

/** Asks before the player makes way for another. One with no way back is offered one. */
export function Leave({ anyway, onLeave, children }: LeaveProps) {
  useEffect(doubtSession, []); // They may have been given a card since the page last asked.
  const people = usePeople();
  const leave = useAction(async () => onLeave());
  const keep = useAction(() => remember().then(onLeave));
  const { player, host, hasCard, member, limited } = session.value;
  if (!people || !player) return <Loading />;

  const isKept = isRemembered(player.id);
  const isSafe = isKept || hasCard || (member && !host);
  const who = { name: player.name, bdi };
  let text = rich("account.leaveGuest", who);
  if (host) text = rich("account.leaveHost", who);
  if (isSafe) text = isKept ? rich("account.leaveRemembered", who) : rich("account.leaveMember", who);
  if (limited) text = rich("account.leaveDoor", who);
  return (
    <div class="stack">
      <p>{text}</p>
      {isSafe && children}
      {!isSafe && !host && !limited && (
        <Button variant="primary" aria-busy={keep.busy} onClick={keep.run}>
          <span>{rich("account.rememberThem", who)}</span>
        </Button>
      )}
      <Button variant={isSafe ? "primary" : "danger"} aria-busy={leave.busy} onClick={leave.run}>
        {isSafe ? t("account.signOut") : anyway}
      </Button>
      <ErrorLine text={keep.error || leave.error} />
    </div>
  );
}

/** Leave, for a player who is blocked. */
export function LeaveBlocked({ onLeave }: Pick<LeaveProps, "onLeave">) {
  const leave = useAction(async () => onLeave());
  const keep = useAction(() => remember().then(onLeave));
  return (
    <div class="stack">
      <p>{t("account.leaveBlocked")}</p>
      <Button aria-busy={keep.busy} onClick={keep.run}>
        {t("account.rememberBlocked")}
      </Button>
      <Button aria-busy={leave.busy} onClick={leave.run}>
        {t("account.signOut")}
      </Button>
      <ErrorLine text={keep.error || leave.error} />
    </div>
  );
}
