import { roomPath } from "../api/rooms";
import { me } from "../api/session";
import type { Color, ListedGame } from "../api/wire";
import { MiniBoard } from "../board/MiniBoard";
import { opposite } from "../board/position";
import { colorOf } from "../room/state";
import { unreadIn } from "../summons/turns";
import { classes } from "../ui/Button";
import { dateText, factsText } from "../words/format";
import { t } from "../words/say";
import { daysLeftText, playerName, resultHeadline, termsText } from "./words";

function standing(
  { status, result, turn }: ListedGame,
  color: Color | undefined,
): { text: string; tone?: string | false } {
  if (result) {
    return {
      text: resultHeadline(result, color),
      tone: !!color && !!result.winner && (result.winner === color ? "good" : "bad"),
    };
  }
  if (status === "waiting") return { text: t("game.waiting") };
  if (!color) return { text: t("game.inProgress") };
  return turn === color ? { text: t("common.yourMove"), tone: "good" } : { text: t("game.theirMove") };
}

/** Whom the visitor played. In a computer match, or on one device, neither side is theirs. */
function opponents(game: ListedGame, color: Color | undefined) {
  if (!color && game.white && game.black) {
    return t("game.players", { white: playerName(game.white), black: playerName(game.black) });
  }
  const opponent = game[opposite(color ?? "white")];
  return opponent ? playerName(opponent) : game.room;
}

/** A player's own games, each a link to its room or, once it is over, to its permanent page. */
export function GameRows({ games }: { games: ListedGame[] }) {
  return (
    <ul class="rows card flush">
      {games.map((game) => {
        const color = colorOf(game, me.value?.id);
        const { text, tone } = standing(game, color);
        const when = game.endedAt ?? game.startedAt;
        const neither = game.sameDevice ? t("common.onThisDevice") : t("game.computerMatch");
        const unread = unreadIn(game);
        return (
          <li key={game.id}>
            <a class="list-row" href={game.room ? roomPath(game.room) : `game/${game.id}`}>
              <MiniBoard fen={game.fen} orientation={color} />
              <span class="list-row-text">
                <span class="row spread">
                  <strong>
                    <bdi>{opponents(game, color)}</bdi>
                  </strong>
                  <span class={classes("badge", tone)}>{text}</span>
                </span>
                <span class="hint">
                  {factsText(color ? t("game.youAs", { color }) : neither, termsText(game))}
                </span>
                <span class="row spread">
                  <span class="hint">
                    {game.dueAt
                      ? t("game.timeLeft", { time: daysLeftText(game.dueAt - Date.now()) })
                      : when && dateText(when)}
                  </span>
                  {unread > 0 && <span class="badge bad">{t("game.newMessages", { count: unread })}</span>}
                </span>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
