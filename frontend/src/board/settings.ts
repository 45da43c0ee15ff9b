// How every board looks and is handled, as the person at it has chosen.

import { effect } from "@preact/signals";
import { personal } from "../app/personal";
import { chosenStyle, type MoveStyle } from "./notation";

export const boardColours = personal<"green" | "brown" | "blue" | "grey">("boardColours", "green");
/** Unless one is chosen, the language decides. */
export const preferredStyle = personal<MoveStyle | undefined>("moveStyle", undefined);
export const alwaysQueen = personal("alwaysQueen", false);
export const confirmMoves = personal("confirmMoves", false);
export const wheelSteps = personal("wheelSteps", false);

export function applyBoardSettings() {
  effect(() => {
    document.documentElement.dataset.board = boardColours.value;
    chosenStyle.value = preferredStyle.value;
  });
}
