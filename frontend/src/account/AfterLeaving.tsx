import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { blocked, me } from "../api/session";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { bdi, rich, t } from "../words/say";
import { Leave, LeaveBlocked } from "./Leave";

interface AfterLeavingProps {
  /** A way to sign in, which will sign out whoever was here. */
  children: ComponentChildren;
  onCancel?(): void;
}

/** Shows a way to sign in, after asking if someone is signed in already. */
export function AfterLeaving({ children, onCancel }: AfterLeavingProps) {
  const [agreed, setAgreed] = useState(!me.peek() && !blocked.peek());
  if (!agreed && blocked.value) {
    return (
      <div class="page gate">
        <div class="card stack">
          <h1>{t("account.someoneElse")}</h1>
          <LeaveBlocked onLeave={() => setAgreed(true)} />
        </div>
      </div>
    );
  }
  if (agreed || !me.value) return children;
  const who = { name: me.value.name, bdi };
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{rich("account.signedInHere", who)}</h1>
        <p>{rich("account.signOutFirst", who)}</p>
        <Leave anyway={<span>{rich("account.forgetThem", who)}</span>} onLeave={() => setAgreed(true)} />
        <Button onClick={onCancel ?? (() => navigate("", { replace: true }))}>
          <span>{rich("account.stay", who)}</span>
        </Button>
      </div>
    </div>
  );
}
