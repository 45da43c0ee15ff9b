import "./challenges.css";
import type { Challenge } from "../api/wire";
import { toastError } from "../app/announce";
import { playerName } from "../game/words";
import { Button } from "../ui/Button";
import { bdi, rich, t } from "../words/say";
import { answer, isMine, termsOf } from "./actions";

/** Who asks whom for what, and the buttons that settle it. */
export function ChallengeLine({ challenge }: { challenge: Challenge }) {
  const on = (how: Parameters<typeof answer>[1]) => () => answer(challenge, how).catch(toastError);
  const mine = isMine(challenge);
  return (
    <>
      <p class="challenge-text">
        {mine
          ? rich("challenges.waitingFor", { name: playerName(challenge.to), bdi })
          : rich("challenges.challengesYou", { name: playerName(challenge.from), bdi })}
        <span class="hint">{termsOf(challenge)}</span>
      </p>
      {mine ? (
        <Button onClick={on("cancel")}>{t("challenges.withdraw")}</Button>
      ) : (
        <>
          <Button variant="primary" onClick={on("accept")}>
            {t("challenges.accept")}
          </Button>
          <Button variant="quiet" onClick={on("decline")}>
            {t("challenges.decline")}
          </Button>
        </>
      )}
    </>
  );
}

/** An open challenge, on whatever page the player is. */
export const ChallengeBar = ({ challenge }: { challenge: Challenge }) => (
  <div class="summons">
    <ChallengeLine challenge={challenge} />
  </div>
);
