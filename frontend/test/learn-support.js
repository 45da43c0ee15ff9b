// What the tests and screenshots of the learning pages share.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { play } from "./support/visitor.js";
import { becomes } from "./support/wait.js";

/** Paul Morphy's game at the Paris opera, 1858. */
export const operaGame = `[Event "Paris"]
[Date "1858.??.??"]
[White "Paul Morphy"]
[Black "Duke Karl and Count Isouard"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4?! {This gives up the bishop pair.} (3... exd4 4. Nxd4 (4. Qxd4 Nc6) 4... Nf6)
4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5! cxb5 11. Bxb5+ Nbd7
12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+!! Nxb8 17. Rd8# 1-0
`;

export const badGame = `[White "Cy"]
[Black "Di"]

1. e4 e5
2. Nf9 Nc6 *
`;

export const shortGame = `[Event "Friday club"]
[White "Ann"]
[Black "Bo"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
`;

/** Ann mates Bo, whose third move, Nf6, is the game's one blunder. Both are left in the room. */
export async function scholarsMate(site, options) {
  const game = await site.game(options);
  await play(game.white, game.black, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
  return game;
}

export async function paste(visitor, pgn) {
  await visitor.goto("import");
  await visitor.field("Or paste PGN").fill(pgn);
  await visitor.press("Import");
}

export const bestLines = (visitor) =>
  visitor.page.getByRole("list", { name: "Best lines" }).getByRole("button");

/** Waits for the computer's first lines, which also means that the board takes moves. */
export const analysed = (visitor) => bestLines(visitor).first().waitFor();

/** Waits until the arrows on the board are these, each as its squares and colour: "g7,g6,green". */
export function hasArrows(visitor, arrows) {
  const read = (all) => all.map((node) => node.getAttribute("cgHash").match(/[a-h]\d,[a-h]\d,\w+/)?.[0]);
  const drawn = visitor.page.locator(".cg-shapes g[cgHash]");
  return becomes(async () => (await drawn.evaluateAll(read)).filter(Boolean).join(" "), arrows);
}

/** Waits until the analysis board's moves, variations included, read like this. */
export function hasVariations(visitor, text) {
  const write = (list) => {
    const words = (node) =>
      [...node.children]
        .map((child) => (child.matches(".variation") ? `(${words(child)})` : child.textContent))
        .join(" ");
    return words(list);
  };
  return becomes(() => visitor.page.locator(".variations").evaluate(write), text);
}

/** The file that a link saves, with its line breaks as spaces. */
export async function download(visitor, label) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.link(label).click()]);
  return (await readFile(await file.path(), "utf8")).replace(/\s+/g, " ");
}

/** Fails if the page scrolls sideways, or has a control too small for a finger. */
export async function checkFit(visitor) {
  const { overflow, small } = await visitor.page.evaluate(() => ({
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    small: [...document.querySelectorAll("main :is(a, button, summary, .tile):not(.squares *)")]
      .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44)
      .map((control) => control.outerHTML),
  }));
  assert.deepEqual({ overflow, small }, { overflow: 0, small: [] });
}
