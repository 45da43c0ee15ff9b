import "./members.css";
import { session } from "../api/session";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { freshCards, replaceCards } from "./freshCards";

/** Reminds a host of cards that wait to be printed, or else urges one with no card to make it. */
export function CardNotices() {
  const { player, hasCard } = session.value;
  const make = useAction(async () => player && replaceCards([player.id]));
  const count = freshCards.value.length;
  if (count === 0 && hasCard) return null;
  return (
    <div class="caution row spread">
      <p>{count > 0 ? t("members.cardsWaiting", { count }) : t("members.ownCardText")}</p>
      {count > 0 ? (
        <LinkButton href="cards">{t("members.showCards")}</LinkButton>
      ) : (
        <Button aria-busy={make.busy} onClick={make.run}>
          {t("members.ownCard")}
        </Button>
      )}
      <ErrorLine text={make.error} />
    </div>
  );
}
