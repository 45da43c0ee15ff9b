import { sentSet } from "../summons/connection";
import { LinkButton } from "../ui/Button";
import { bdi, rich, t } from "../words/say";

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

/** The puzzles that a coach has sent last, for as long as they are open. */
export function SentSet() {
  const set = sentSet.value;
  return (
    set && (
      <div class="home-learning">
        <LinkButton icon="send" href={`sets/${set.id}`}>
          <span>{rich("home.fromCoach", { name: set.name, bdi })}</span>
        </LinkButton>
      </div>
    )
  );
}
