import { effect, signal } from "@preact/signals";
import { request } from "../api/client";
import { enterRoom } from "../api/rooms";
import { me } from "../api/session";
import type { Challenge, ChallengeRequest } from "../api/wire";
import { toast } from "../app/announce";
import { route } from "../app/router";
import { roomAt } from "../app/routes";
import { playerName, termsText } from "../game/words";
import { challenges } from "../summons/connection";
import { factsText } from "../words/format";
import { t } from "../words/say";

/** The challenges that this tab has sent, and whose answers it is therefore the one to show. */
const awaited = signal<string[]>([]);

export const isMine = ({ from }: Challenge) => from.id === me.value?.id;

/** The game as it would be for this player. */
export function termsOf(challenge: Challenge): string {
  const { color, fen } = challenge;
  const own = isMine(challenge) === (color === "white") ? "white" : "black";
  const side = color !== "random" && t("challenges.youPlay", { color: own });
  return factsText(termsText(challenge, !!fen), side);
}

export async function send(body: ChallengeRequest) {
  const { id } = await request<Challenge>("challenges", { body });
  awaited.value = [...awaited.value, id];
}

export async function answer({ id }: Challenge, how: "accept" | "decline" | "cancel") {
  const { room } = await request<Challenge>(`challenges/${id}/${how}`, { method: "POST" });
  if (room) enterRoom(room, "play");
}

const isAnswered = ({ status, room }: Challenge) => status !== "open" && (status !== "accepted" || !!room);

function showAnswer({ status, room, reason = "generic", to }: Challenge) {
  const name = playerName(to);
  if (status === "declined") toast(t("challenges.declined", { name, reason }));
  if (status === "expired") toast(t("challenges.unanswered", { name }));
  // Someone who is at another board is called to this one, and not taken.
  if (room && !roomAt(route.peek().path)) enterRoom(room, "play");
}

effect(() => {
  const answered = challenges.value.find((one) => awaited.value.includes(one.id) && isAnswered(one));
  if (!answered) return;
  awaited.value = awaited.value.filter((id) => id !== answered.id);
  showAnswer(answered);
});
