// How a move is shown. What is sent, stored, copied or downloaded stays in English SAN.

import { signal } from "@preact/signals";
import { isRightToLeft, t } from "../words/say";

export type MoveStyle = "letters" | "symbols";

/** The pieces as SAN writes them. Every other list of them is in this order. */
export const englishLetters = ["K", "Q", "R", "B", "N"];
export const figurines = ["♔", "♕", "♖", "♗", "♘"];

export const pieceLetters = () => t("language.pieceLetters").split(" ");

/** What the person has chosen, if anything. The settings keep it up to date. */
export const chosenStyle = signal<MoveStyle | undefined>(undefined);

/** A letter that runs right to left is hard to read in a move that does not. */
export const moveStyle = (): MoveStyle => chosenStyle.value ?? (isRightToLeft() ? "symbols" : "letters");

/** Notation that reads left to right, whatever stands around it. */
export const leftToRight = (text: string) => (isRightToLeft() ? `\u2066${text}\u2069` : text);

/** SAN with the reader's symbols or letters. Every move that is shown goes through here. */
export function moveText(san: string, style = moveStyle()): string {
  const pieces = style === "symbols" ? figurines : pieceLetters();
  // Without this mark, a digit or a sign after an Arabic letter would be drawn before it.
  const mark = style === "letters" && isRightToLeft() ? "\u200e" : "";
  return leftToRight(san.replace(/[KQRBN]/g, (letter) => pieces[englishLetters.indexOf(letter)] + mark));
}

/** Moves one after another, without numbers. */
export const movesText = (sans: string[]) => leftToRight(sans.map((san) => moveText(san)).join(" "));
