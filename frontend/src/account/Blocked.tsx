import { useEffect } from "preact/hooks";
import { doubtSession, signOut } from "../api/session";
import { useTitle } from "../app/title";
import { t } from "../words/say";
import { CodeForm } from "./CodeForm";
import { LeaveBlocked } from "./Leave";
import { PeopleTiles } from "./PeopleTiles";
import { usePeople } from "./people";

/** No socket can tell a blocked player that they have been let back. */
const askAgainMs = 10_000;

/** All that a blocked player sees. The device stays of use to everyone else. */
export function Blocked() {
  useTitle(t("app.youCannotPlayHere"));
  useEffect(() => {
    const timer = setInterval(doubtSession, askAgainMs);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{t("app.youCannotPlayHere")}</h1>
        <p class="muted">{t("account.blockedText")}</p>
        <h2>{t("account.someoneElse")}</h2>
        <LeaveBlocked onLeave={signOut} />
        <PeopleTiles people={usePeople() ?? []} />
        <CodeForm />
      </div>
    </div>
  );
}
