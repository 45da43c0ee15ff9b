import { useEffect } from "preact/hooks";
import { doubtSession, signOut } from "../api/session";
import { useTitle } from "../app/title";
import { Button } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { CodeForm } from "./CodeForm";
import { PeopleTiles } from "./PeopleTiles";
import { remember, usePeople } from "./people";

/** No socket can tell a blocked player that they have been let back. */
const askAgainMs = 10_000;

/** All that a blocked player sees. The device stays of use to everyone else. */
export function Blocked() {
  useTitle(t("app.youCannotPlayHere"));
  useEffect(() => {
    const timer = setInterval(doubtSession, askAgainMs);
    return () => clearInterval(timer);
  }, []);
  const leave = useAction(signOut);
  const keep = useAction(() => remember().then(() => signOut()));
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{t("app.youCannotPlayHere")}</h1>
        <p class="muted">{t("account.blockedText")}</p>
        <h2>{t("account.someoneElse")}</h2>
        <p>{t("account.leaveBlocked")}</p>

        <Button aria-busy={keep.busy} onClick={keep.run}>
          {t("account.rememberBlocked")}
        </Button>
        <Button aria-busy={leave.busy} onClick={leave.run}>
          {t("account.signOut")}
        </Button>

        <ErrorLine text={leave.error || keep.error} />
        <PeopleTiles people={usePeople() ?? []} />
        <CodeForm />
      </div>
    </div>
  );
}
