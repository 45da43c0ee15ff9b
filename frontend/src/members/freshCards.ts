// The server keeps only a card's hash, so until it is printed this tab has the one copy. It is in
// the tab's own storage, which outlasts Back and a reload, and is emptied when the host signs out.

import { signal } from "@preact/signals";
import { request } from "../api/client";
import { refreshSession } from "../api/session";
import type { Card, NewCards } from "../api/wire";
import { navigate } from "../app/router";
import { startingOver } from "../app/sitting";

const storageKey = "chessroom.cards";

function stored(): Card[] {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    return [];
  }
}

export const freshCards = signal(stored());

addEventListener("beforeunload", (event) => {
  if (freshCards.peek().length > 0 && !startingOver.peek()) event.preventDefault();
});

export function holdCards(cards: Card[]) {
  freshCards.value = cards;
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(cards));
  } catch {
    // Where storage is blocked, the warning on leaving is all that guards them.
  }
}

/** Shows new cards for printing, with any others that are still waiting. */
export function showCards(cards: Card[]) {
  const replaced = new Set(cards.map(({ id }) => id));
  holdCards([...freshCards.peek().filter(({ id }) => !replaced.has(id)), ...cards]);
  navigate("cards");
}

export async function replaceCards(ids: string[]) {
  showCards((await request<NewCards>("host/cards", { body: { members: ids } })).members);
  await refreshSession(); // One may be the host's own first card.
}
