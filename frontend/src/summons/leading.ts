// Takes a player to their board in a tournament, and afterwards back to the standings; and to a coach's puzzles.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { roomPath } from "../api/rooms";
import { tournamentPath } from "../api/tournaments";
import { navigate, route } from "../app/router";
import { roomAt } from "../app/routes";
import { playSound } from "../room/sounds";
import { isDaily } from "../room/state";
import { answer, isAnswered } from "./answered";
import { callId, callToSet, isAtRoom } from "./calls";
import { currentGames, sentSet, tournamentCalls } from "./connection";

/** How often a page that cannot be left yet is looked at again. */
const lookAgainMs = 500;
/** Long enough to take in how the game ended. */
const lingerMs = 6000;

/** Whether the page is about to go back to the standings. Set it to false to stay. */
export const goingBack = signal(false);

const typedIn = new Set<HTMLInputElement | HTMLTextAreaElement>();

function noteTyping({ target }: Event) {
  for (const field of typedIn) if (!field.isConnected) typedIn.delete(field);
  const isText = target instanceof HTMLInputElement && !["checkbox", "radio", "range"].includes(target.type);
  if (isText || target instanceof HTMLTextAreaElement) typedIn.add(target);
}

/** Not from a tab that nobody looks at, a running game, or something half typed. */
function mayLeave(): boolean {
  return (
    !document.hidden &&
    !currentGames.peek().some((game) => game.status === "playing" && !isDaily(game) && isAtRoom(game.room)) &&
    ![...typedIn].some((field) => field.isConnected && field.value !== "")
  );
}

let ledTo: unknown;

/** One history entry serves for every round, so that Back leads out in one step. */
function lead(path: string) {
  navigate(path, { replace: route.peek() === ledTo });
  ledTo = route.peek();
}

/** Calls go as soon as the page may be left, and not before afterMs. It returns a way to call it off. */
function whenFree(afterMs: number, go: () => void) {
  const look = () => {
    if (mayLeave()) go();
    else timer = setTimeout(look, lookAgainMs);
  };
  let timer = setTimeout(look, afterMs);
  return () => clearTimeout(timer);
}

/** The player's tournament games that are running. */
const ownBoards = () =>
  tournamentCalls.value.flatMap(({ id, board }) => {
    const game = currentGames.value.find((game) => game.id === board?.game);
    return game?.room && !board?.result ? { tournament: id, game: game.id, room: game.room } : [];
  });

export function useLeading() {
  useEffect(() => {
    addEventListener("input", noteTyping);
    return () => removeEventListener("input", noteTyping);
  }, []);

  // Only at the moment of sending, and never out of a room: whoever is busy then gets the call instead.
  useEffect(() => {
    const call = sentSet.peek()?.fresh && callToSet();
    if (!call || call.isHere || roomAt(route.peek().path) || !mayLeave()) return;
    playSound("notice");
    navigate(call.path);
  }, [sentSet.value]);

  const boards = ownBoards();

  // Each game leads there once, so that a player who goes Back is left in peace.
  const due = boards.find(({ game, room }) => !isAnswered(callId(game)) && !isAtRoom(room));
  useEffect(() => {
    if (!due) return undefined;
    return whenFree(0, () => {
      answer(callId(due.game));
      playSound("notice");
      lead(roomPath(due.room));
    });
  }, [due?.game]);

  const seated = boards.find(({ room }) => isAtRoom(room));
  const [last, setLast] = useState(seated);
  useEffect(() => setLast(seated), [route.value.path]);
  useEffect(() => seated && setLast(seated), [seated?.game]);
  const isOver = !!last && !currentGames.value.some(({ id }) => id === last.game);
  useEffect(() => {
    goingBack.value = isOver;
    if (!isOver) return undefined;
    return whenFree(lingerMs, () => goingBack.peek() && lead(tournamentPath(last.tournament)));
  }, [isOver]);
}
