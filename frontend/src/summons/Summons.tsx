import "./summons.css";
import { useEffect, useState } from "preact/hooks";
import { roomPath } from "../api/rooms";
import { me } from "../api/session";
import type { ListedGame } from "../api/wire";
import { route } from "../app/router";
import { roomAt } from "../app/routes";
import { opposite } from "../board/position";
import { playerName } from "../game/words";
import { playSound } from "../room/sounds";
import { colorOf } from "../room/state";
import { IconButton, LinkButton } from "../ui/Button";
import { bdi, rich, t } from "../words/say";
import { answer, isAnswered } from "./answered";
import { currentGames, usePlayerConnection } from "./connection";

/** Long enough for this tab to reach the board by itself, or for another to say that it is there. */
const patienceMs = 600;

/** A game that waits for the player's first move. */
interface Call {
  id: string;
  room: string;
  opponent: string;
}

function callTo(game: ListedGame, player: string | undefined): Call[] {
  const color = colorOf(game, player);
  const opponent = color && game[opposite(color)];
  const hasMoved = game.plies >= (game.turn === color ? 2 : 1);
  if (!opponent || opponent.computer || !game.room || hasMoved) return [];
  return [{ id: `${player} ${game.id}`, room: game.room, opponent: playerName(opponent) }];
}

/** A room's address may spell its name in another case. */
const isSameRoom = (a: string, b = "") => a.localeCompare(b.trim(), "en", { sensitivity: "accent" }) === 0;

/** A call is answered once its board has been on the screen. */
function useArrival(call: string | undefined) {
  useEffect(() => {
    if (!call) return undefined;
    const look = () => document.hidden || answer(call);
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [call]);
}

/** Whether it is time to make the call, which it then sounds. */
function useRing(call: string | undefined): boolean {
  const [rung, setRung] = useState<string>();
  useEffect(() => {
    if (!call) return undefined;
    const timer = setTimeout(() => {
      setRung(call);
      playSound("notice");
    }, patienceMs);
    return () => clearTimeout(timer);
  }, [call]);
  return rung === call;
}

/** Calls the player, wherever they are on the site, to a game that has started without them. */
export function Summons() {
  usePlayerConnection();
  const here = roomAt(route.value.path);
  const calls = currentGames.value.flatMap((game) => callTo(game, me.value?.id));
  useArrival(calls.find(({ room }) => isSameRoom(room, here))?.id);
  const call = calls.find(({ id, room }) => !isSameRoom(room, here) && !isAnswered(id));
  const due = useRing(call?.id);
  return (
    <div class="summons-region" aria-live="assertive">
      {call && due && (
        <div key={call.id} class="summons">
          <p>{rich("summons.gameStarted", { name: call.opponent, bdi })}</p>
          <LinkButton variant="primary" href={roomPath(call.room)}>
            {t("summons.goToGame")}
          </LinkButton>
          <IconButton icon="close" label={t("summons.dismiss")} onClick={() => answer(call.id)} />
        </div>
      )}
    </div>
  );
}
