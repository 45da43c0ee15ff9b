// The calls that need not be made again: to games that the player has been to, or has waved away.

import { preference } from "../app/preferences";

const kept = 50;

const answered = preference<string[]>("answeredCalls", []);
const otherTabs = new BroadcastChannel("chessroom.answeredCalls");
otherTabs.onmessage = (event) => remember(event.data);

function remember(call: string) {
  answered.value = [...answered.peek().slice(1 - kept), call];
}

export const isAnswered = (call: string) => answered.value.includes(call);

export function answer(call: string) {
  if (answered.peek().includes(call)) return;
  remember(call);
  otherTabs.postMessage(call);
}
