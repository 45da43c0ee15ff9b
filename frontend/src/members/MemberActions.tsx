import { useState } from "preact/hooks";
import { request } from "../api/client";
import { me, refreshSession } from "../api/session";
import type { Card } from "../api/wire";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { replaceCards, showCards } from "./freshCards";

interface MemberActionsProps {
  player: { id: string; name: string; member?: boolean; host?: boolean };
  onChange(): void;
}

/** What a host can do about someone's place in the club. */
export function MemberActions({ player: { id, name, member, host }, onChange }: MemberActionsProps) {
  const [asking, setAsking] = useState<"card" | "host">();
  const admit = useAction(async () => {
    showCards([await request<Card>(`host/members/${id}`, { method: "PUT" })]);
    onChange();
  });
  const newCard = useAction(() => replaceCards([id]));
  const changeHost = useAction(async () => {
    await request(`host/hosts/${id}`, { method: host ? "DELETE" : "PUT" });
    if (id === me.peek()?.id) await refreshSession();
    onChange();
  });
  const hostAction = host ? t("members.removeHost") : t("members.addHost");
  const stopAsking = () => setAsking(undefined);
  return (
    <>
      <div class="row even">
        {member || host ? (
          <Button aria-busy={newCard.busy} onClick={() => setAsking("card")}>
            {t("members.newCard")}
          </Button>
        ) : (
          <Button aria-busy={admit.busy} onClick={admit.run}>
            {t("members.admit")}
          </Button>
        )}
        <Button aria-busy={changeHost.busy} onClick={() => setAsking("host")}>
          {hostAction}
        </Button>
      </div>
      <ErrorLine text={admit.error || newCard.error || changeHost.error} />
      {asking === "card" && (
        <Confirm
          title={t("members.newCardTitle", { name })}
          text={t("members.replaceText")}
          action={t("members.replaceCards", { count: 1 })}
          onConfirm={newCard.run}
          onClose={stopAsking}
        />
      )}
      {asking === "host" && (
        <Confirm
          title={host ? t("members.removeHostTitle", { name }) : t("members.addHostTitle", { name })}
          text={
            host
              ? t("members.removeHostText", { member: !!member })
              : t("members.addHostText", { member: !!member })
          }
          action={hostAction}
          onConfirm={changeHost.run}
          onClose={stopAsking}
        />
      )}
    </>
  );
}
