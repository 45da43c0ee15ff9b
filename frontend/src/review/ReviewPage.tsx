import { apiUrl } from "../api/client";
import { me } from "../api/session";
import type { Color, Game } from "../api/wire";
import { useTitle } from "../app/title";
import { colorName, playerName } from "../game/words";
import { withRoute } from "../learn/api";
import { colorOf } from "../room/state";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";
import { ReviewBoard } from "./ReviewBoard";
import { useReview } from "./useReview";

function StoredReview({ game }: { game: Game }) {
  const path = `games/${game.id}/review`;
  const reviewing = useReview(path);
  const player = colorOf(game, me.value?.id);
  const nameOf = (color: Color) => (game[color] ? playerName(game[color]) : colorName(color));
  const names = { white: nameOf("white"), black: nameOf("black") };
  return (
    <ReviewBoard
      game={{ ...game, names }}
      player={player}
      facing={player ?? "white"}
      reviewing={reviewing}
      links={(ply, color) => (
        <>
          <LinkButton
            icon="search"
            href={withRoute("analysis", {}, { game: game.id, ply: String(ply), color })}
          >
            {t("common.analyse")}
          </LinkButton>
          {reviewing.review && (
            <LinkButton icon="download" href={apiUrl(`${path}/pgn`)} download>
              {t("common.annotatedPgn")}
            </LinkButton>
          )}
        </>
      )}
    />
  );
}

/** The review of a game that has ended. */
export function ReviewPage({ game }: { game: Game }) {
  useTitle(t("review.gameReview"));
  if (game.moves.length > 0) return <StoredReview game={game} />;
  return (
    <Notice page icon="chart" title={t("review.emptyTitle")} text={t("review.emptyText")}>
      <LinkButton variant="primary" href={`game/${game.id}`}>
        {t("review.seeTheGame")}
      </LinkButton>
    </Notice>
  );
}
