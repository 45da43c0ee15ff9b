// Going over a finished game is not leaving its room: the player stays there, and hears of offers.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { roomPath } from "../api/rooms";
import { me } from "../api/session";
import type { Room } from "../api/wire";
import { preference } from "../app/preferences";
import { route } from "../app/router";
import { classes, LinkButton } from "../ui/Button";
import { t } from "../words/say";
import { useNews } from "./feedback";
import { colorOf, isSeated } from "./state";
import { questionFor } from "./status";
import { useVisit } from "./useVisit";

/** The room in which a player last saw their game finished. It outlasts a reload. */
const lastSeat = preference<{ player: string; room: string; game: string } | null>("lastSeat", null);

/** The way back to the room, while the seat is being kept. */
const wayBack = signal<{ room: string; question?: string } | undefined>(undefined);

/** Notes whether the visitor has a seat to keep in the room that they are looking at. */
export function useSeatToKeep(room: Room) {
  const player = me.value?.id;
  const finished = room.status === "finished" && isSeated(room, player) && room.game.id;
  useLayoutEffect(() => {
    if (finished && player) lastSeat.value = { player, room: room.name, game: finished };
    else if (lastSeat.peek()?.room === room.name) lastSeat.value = null;
  }, [finished]);
}

/** Stays in the room while the page is about its last game: the record, the review or an analysis. */
export function KeptSeat() {
  const { path, search } = route.value;
  const seat = lastSeat.value;
  if (!seat || seat.player !== me.value?.id) return null;
  const game = new URLSearchParams(search).get("game") ?? history.state?.game;
  const analysed = path === "analysis" && game === seat.game;
  return analysed || path === `game/${seat.game}` ? <Stay key={seat.room} name={seat.room} /> : null;
}

function Stay({ name }: { name: string }) {
  const connection = useVisit(name);
  const room = connection.snapshot.value?.room;
  const color = room && colorOf(room, me.value?.id);
  useNews(connection, { elsewhere: true });

  // Once another game has begun, a player who is not at the board really is away.
  const over =
    connection.link.value === "open"
      ? !room || !isSeated(room, me.value?.id) || room.status !== "finished"
      : connection.isClosed;
  useEffect(() => {
    if (over) lastSeat.value = null;
  }, [over]);

  const question = color && questionFor(room, color)?.title;
  useLayoutEffect(() => {
    wayBack.value = { room: name, question };
    return () => {
      wayBack.value = undefined;
    };
  }, [question]);
  return null;
}

export function BackToRoom() {
  if (!wayBack.value) return null;
  const { room, question } = wayBack.value;
  return (
    <LinkButton class={classes("back-to-room", question && "asking")} icon="previous" href={roomPath(room)}>
      <span>{question ? t("room.backToAnswer", { question }) : t("room.backToTheRoom")}</span>
    </LinkButton>
  );
}
