import { useEffect, useState } from "preact/hooks";
import { SignIn } from "../account/SignIn";
import { isOutsider } from "../api/club";
import { me } from "../api/session";
import { currentGames } from "../summons/connection";
import { t } from "../words/say";
import { useTitle } from "./title";

/** Long enough to see how a game ended. */
const lingerMs = 5000;

/** Whether the club is closed to this visitor. A guest may first finish their game. */
export function useShutOut(): boolean {
  const playing = currentGames.value.some(({ status }) => status === "playing");
  const [lingering, setLingering] = useState(playing);
  useEffect(() => {
    const timer = setTimeout(() => setLingering(playing), playing ? 0 : lingerMs);
    return () => clearTimeout(timer);
  }, [playing]);
  return isOutsider.value && !playing && !lingering;
}

export function MembersOnly() {
  useTitle(t("app.membersOnly"));
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{t("app.membersOnly")}</h1>
        <p class="muted">{me.value ? t("app.membersOnlyGuest") : t("app.membersOnlyText")}</p>
        <SignIn start="codeOnly" />
      </div>
    </div>
  );
}
