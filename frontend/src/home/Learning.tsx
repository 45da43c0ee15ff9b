import { LinkButton } from "../ui/Button";
import { t } from "../words/say";

/** The ways into learning, one tap from the home page. */
export function Learning() {
  return (
    <div class="home-learning">
      <LinkButton icon="bulb" href="lessons">
        {t("lessons.learnChess")}
      </LinkButton>
      <LinkButton icon="search" href="puzzles">
        {t("puzzles.title")}
      </LinkButton>
    </div>
  );
}
