// The language that CHESSROOM_LANGUAGE names, in the place of pseudo.js. Each screen is checked for
// what overflows a phone, and its picture and its text are saved.

import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readCatalogue } from "../../scripts/build/catalogue.js";
import { phone } from "./site.js";

const language = process.env.CHESSROOM_LANGUAGE;
const catalogue = readCatalogue(language);
const folder = fileURLToPath(new URL(`../../../.cache/screens/${language}/`, import.meta.url));
mkdirSync(folder, { recursive: true });

export const reader = (site, options) => site.visitor({ locale: language, hasTouch: true, ...options });

export const said = (key) => catalogue[key][0].value;

export const typed = (move) =>
  move.replace(/[KQRBN]/g, (letter) => said("language.pieceLetters").split(" ")["KQRBN".indexOf(letter)]);

/** The texts that reach beyond their box, or beyond the screen with no way to scroll to them. */
function overflowing() {
  const beyond = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const text = new Range();
    text.selectNode(texts.currentNode);
    const box = text.getBoundingClientRect();
    if (box.width === 0 || texts.currentNode.parentElement.closest(".visually-hidden")) continue;
    for (let outer = texts.currentNode.parentElement; outer; outer = outer.parentElement) {
      const { display, overflowX, textOverflow, clipPath, position } = getComputedStyle(outer);
      if (clipPath !== "none" || textOverflow === "ellipsis" || position === "absolute") break;
      if (overflowX === "auto" && !outer.matches("dialog")) break;
      if (display === "contents" || display === "inline") continue;
      if (beyond(box, outer.getBoundingClientRect())) {
        found.push(String(text));
        break;
      }
      if (position === "fixed") break;
    }
  }
  return found;
}

/** The words that a narrow box has cut in two. Chinese may break anywhere. */
function broken() {
  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest(".visually-hidden, code")) continue;
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[\p{L}--\p{Script=Han}]+/gv)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
    }
  }
  return found;
}

let screens = 0;

export async function faults({ page }, _, awaited) {
  const name = `${String(++screens).padStart(3, "0")}-${awaited.replace(/\W+/g, "-")}`;
  const size = page.viewportSize();
  await page.setViewportSize(phone.viewport);
  await page.screenshot({ path: `${folder}${name}.png`, fullPage: true });
  writeFileSync(`${folder}${name}.txt`, await page.locator("#app").innerText());
  const found = [...(await page.evaluate(overflowing)), ...(await page.evaluate(broken))];
  await page.setViewportSize(size);
  // They are only reported, so that the walk reaches every screen.
  if (found.length > 0) console.log(`Overflows in ${name}:`, found);
  return [];
}
