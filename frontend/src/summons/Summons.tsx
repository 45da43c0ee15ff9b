import "./summons.css";
import { useEffect, useState } from "preact/hooks";
import { request } from "../api/client";
import { me } from "../api/session";
import type { GameList } from "../api/wire";
import { ChallengeBar } from "../app/features";
import { route } from "../app/router";
import { waiting } from "../app/title";
import { playSound } from "../room/sounds";
import { IconButton, LinkButton } from "../ui/Button";
import { urgent } from "../ui/Dialog";
import { t } from "../words/say";
import { answer, isAnswered } from "./answered";
import { callToGame, currentCalls, isAtRoom } from "./calls";
import { challenges, usePlayerConnection } from "./connection";
import { useLeading } from "./leading";
import { gamesThatWait, isDue, unreadIn } from "./turns";
import { useOnScreen } from "./useOnScreen";

/** Long enough for this tab to reach the board by itself, or for another to say that it is there. */
const patienceMs = 600;
const askAgainMs = 3000;

/** The player may have gone to the game on another device. Their socket does not tell of moves. */
function useFirstMoveElsewhere(call: string | undefined) {
  useEffect(() => {
    if (!call) return undefined;
    const ask = async () => {
      const { current } = await request<GameList>("me/games");
      if (!current.flatMap(callToGame).some(({ id }) => id === call)) answer(call);
    };
    const timer = setInterval(() => document.hidden || ask().catch(() => {}), askAgainMs);
    return () => clearInterval(timer);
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

/** The room that is on the screen names the tab by itself. */
function useTurnsInTitle() {
  const games = gamesThatWait().filter(({ room }) => !isAtRoom(room));
  const moves = games.filter(isDue).length;
  const messages = games.reduce((sum, game) => sum + unreadIn(game), 0);
  useEffect(() => {
    waiting.value = { moves, messages };
  }, [moves, messages]);
}

/** The challenge to show: one to answer, or else the player's own unless it may wait for days. */
function useChallenge() {
  const open = challenges.value.filter(({ status }) => status === "open");
  const incoming = open.find(({ to }) => to.id === me.value?.id);
  useRing(incoming?.id);
  if (route.value.path === "challenge") return undefined; // That page lists them all.
  return incoming ?? open.find(({ timeControl }) => !timeControl?.daysPerMove);
}

/** Calls the player, wherever they are on the site, to a game that has started without them. */
export function Summons() {
  usePlayerConnection();
  useLeading();
  useTurnsInTitle();
  const calls = currentCalls();
  useOnScreen(calls.find(({ isHere }) => isHere)?.id, answer);
  const call = calls.find(({ id, isHere }) => !isHere && !isAnswered(id));
  const due = useRing(call?.id);
  useFirstMoveElsewhere(call?.isToGame ? call.id : undefined);
  const challenge = useChallenge();
  const bar =
    call && due ? (
      <div key={call.id} class="summons">
        <p>{call.text}</p>
        <LinkButton variant="primary" href={call.path}>
          {call.action}
        </LinkButton>
        <IconButton icon="close" label={t("summons.dismiss")} onClick={() => answer(call.id)} />
      </div>
    ) : (
      challenge && <ChallengeBar key={challenge.id} challenge={challenge} />
    );
  useEffect(() => {
    urgent.value = bar;
    return () => {
      urgent.value = null;
    };
  }, [bar]);
  return (
    <div class="summons-region" aria-live="assertive">
      {bar}
    </div>
  );
}
