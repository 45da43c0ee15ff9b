import type { ListedGame } from "../api/wire";
import { MiniBoard } from "../board/MiniBoard";
import { playerName, resultHeadline } from "../game/words";
import { classes } from "../ui/Button";
import { dateText } from "../words/format";
import { t } from "../words/say";

/** A player's last games, in words that suit a host as well as the player. */
export function RecentGames({ games, player }: { games: ListedGame[]; player: string }) {
  return (
    <ul class="rows progress-games">
      {games.map(({ id, fen, white, black, result, endedAt, sameDevice }) => {
        if (!white || !black || !result) return null;
        const color = white.id === player ? "white" : "black";
        const outcome = !result.winner ? "drew" : result.winner === color ? "won" : "lost";
        return (
          <li key={id}>
            <a class="list-row" href={`game/${id}`}>
              <MiniBoard fen={fen} orientation={color} />
              <span class="list-row-text">
                <strong>
                  <bdi>{t("game.players", { white: playerName(white), black: playerName(black) })}</bdi>
                </strong>
                <span class="row hint">
                  {sameDevice ? (
                    <span class="badge">{resultHeadline(result)}</span>
                  ) : (
                    <span class={classes("badge", outcome === "won" && "good")}>
                      {t("player.outcome", { outcome })}
                    </span>
                  )}
                  {!!endedAt && dateText(endedAt)}
                </span>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
