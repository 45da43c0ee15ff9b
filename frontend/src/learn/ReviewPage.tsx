import { apiUrl } from "../api/client";
import { me } from "../api/session";
import type { Game } from "../api/types";
import { useTitle } from "../app/title";
import { colorOf } from "../room/state";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { withRoute } from "./api";
import { ReviewBoard } from "./review/ReviewBoard";
import { useReview } from "./review/useReview";
import "./learn.css";

function StoredReview({ game }: { game: Game }) {
  const path = `games/${game.id}/review`;
  const reviewing = useReview(path);
  const player = colorOf(game, me.value?.id);
  const names = { white: game.white?.name ?? "White", black: game.black?.name ?? "Black" };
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
            Analyse
          </LinkButton>
          {reviewing.review && (
            <LinkButton icon="download" href={apiUrl(`${path}/pgn`)} download>
              Annotated PGN
            </LinkButton>
          )}
        </>
      )}
    />
  );
}

/** The review of a game that has ended. */
export default function ReviewPage({ game }: { game: Game }) {
  useTitle("Game review");
  if (game.moves.length > 0) return <StoredReview game={game} />;
  return (
    <Notice
      page
      icon="chart"
      title="There is nothing to review"
      text="This game ended before its first move."
    >
      <LinkButton variant="primary" href={`game/${game.id}`}>
        See the game
      </LinkButton>
    </Notice>
  );
}
