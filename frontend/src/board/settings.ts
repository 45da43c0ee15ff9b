// How every board looks and is handled, as the person at it has chosen.

import { effect } from "@preact/signals";
import { personal } from "../app/personal";

export const boardColours = personal<"green" | "brown" | "blue" | "grey">("boardColours", "green");
export const alwaysQueen = personal("alwaysQueen", false);
export const confirmMoves = personal("confirmMoves", false);
export const wheelSteps = personal("wheelSteps", false);

export function applyBoardColours() {
  effect(() => {
    document.documentElement.dataset.board = boardColours.value;
  });
}
