// Moves in other languages: shown, typed and imported.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { analysed, download, hasVariations, paste } from "./learn-support.js";
import { becomes, browserTest, phone } from "./support/index.js";

const word = (tag, key) => JSON.parse(readFileSync(new URL(`../words/${tag}.json`, import.meta.url)))[key];

const germanGame = `[White "Sf3"]

1. e4 e5
2. Sf3 {Besser als Dh5} Sc6 3. Lb5 (3. Lc4) a6 *
`;

async function type(visitor, move) {
  await visitor.page.locator(".typed-move").fill(move);
  await visitor.page.keyboard.press("Enter");
}

const analysisOf = (fen) => `analysis?${new URLSearchParams({ fen })}`;

/** An element's characters in the order in which they are drawn, from the left. */
function drawnText(element) {
  const drawn = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const [i, character] of [...texts.currentNode.data].entries()) {
      const range = new Range();
      range.setStart(texts.currentNode, i);
      range.setEnd(texts.currentNode, i + 1);
      if (!/[\s\p{Cf}]/u.test(character)) drawn.push({ character, x: range.getBoundingClientRect().x });
    }
  }
  return drawn
    .sort((a, b) => a.x - b.x)
    .map(({ character }) => character)
    .join("");
}

browserTest("two players type and read one game, each in their own letters", async (site) => {
  const ana = await site.visitor({ name: "Ana", locale: "es-MX" });
  const bo = await site.visitor({ name: "Bo", locale: "de-DE" });
  const { name, game } = await site.createRoom(ana);
  await ana.enter(name);
  await bo.enter(name);
  await bo.page.locator(".button.primary").first().click();
  await type(ana, "Cf3");
  await bo.hasMoves("Sf3");
  await type(bo, "Cf6");
  await bo.hears(/K für König, D für Dame, T für Turm, L für Läufer und S für Springer/);
  await type(bo, "sf6");
  await ana.hasMoves("Cf3 Cf6");
  await type(ana, "g2g3");
  await bo.hasMoves("Sf3 Sf6 g3");
  const { moves } = await site.api(`games/${game.id}`);
  assert.deepEqual(
    moves.map(({ san }) => san),
    ["Nf3", "Nf6", "g3"],
  );
});

browserTest("R is a king in French and a rook in English", async (site) => {
  for (const [locale, piece] of [
    ["fr-FR", "white king"],
    ["en-GB", "white rook"],
  ]) {
    const visitor = await site.visitor({ locale });
    await visitor.goto(analysisOf("6k1/8/8/8/8/8/R7/4K3 w - - 0 1"));
    await type(visitor, "Re2");
    await visitor.hasPiece("e2", piece);
    await hasVariations(visitor, "1. Re2");
  }
});

browserTest("a move that could be two is not played, and a promotion asks for its piece", async (site) => {
  const ana = await site.visitor({ locale: "es-ES" });
  await ana.goto(analysisOf("4k3/8/8/8/3p4/2P2N2/p7/4K3 w - - 0 1"));
  await type(ana, "cd4");
  await ana.sees(/Escribe cxd4 o Cd4/);
  assert.equal(await ana.page.locator(".typed-move").inputValue(), "cd4");
  await type(ana, "Cxd4");
  await hasVariations(ana, "1. Cxd4");
  await type(ana, "a1");
  await ana.confirm("Torre");
  await hasVariations(ana, "1. Cxd4 a1=T+");
});

browserTest("symbols are a lasting choice, are heard as words, and stay out of PGN", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  await paste(ann, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
  await hasVariations(ann, /Qh5 Nf6/);
  await ann.page.locator(".account-button").click();
  await ann.choose("Symbols: knight f3");
  await ann.press("Close");
  await ann.page.reload();
  await hasVariations(ann, "1. e4 e5 2. ♗c4 ♘c6 3. ♕h5 ♘f6 4. ♕xf7# 1-0");
  await ann.press("2. bishop to c4");
  await analysed(ann);
  await becomes(() => ann.page.locator(".engine ol").innerText(), /[♔-♘]/);
  assert.doesNotMatch(await ann.page.locator(".engine ol").innerText(), /[KQRBN]/);

  await ann.press("Review game");
  await ann.press("1: go to Black’s next blunder");
  await ann.sees("3… ♘f6 is a blunder");
  await ann.region("This move").getByRole("img", { name: "knight" }).first().waitFor();
  await ann.checkAccessibility();
  assert.match(await download(ann, "Annotated PGN"), /2\. Bc4 .*Qxf7#/);
});

browserTest("a move reads left to right in Arabic, in symbols and in letters", async (site) => {
  const ali = await site.visitor({ name: "Ali", locale: "ar-EG", ...phone });
  const drawn = (selector) => ali.page.locator(selector).last().evaluate(drawnText);
  await ali.goto(analysisOf("4k3/8/8/8/8/6N1/p7/4K1N1 w - - 0 1"));
  await type(ali, "ح١e٢");
  await becomes(() => drawn("button.move"), "1.♘1e2");
  await ali.page.locator(".account-button").click();
  await ali.page.getByRole("radio", { name: "حروف" }).check();
  assert.match(await drawn(".tile.chosen:has-text('حروف')"), /^حf3/);
  await ali.page.keyboard.press("Escape");
  await becomes(() => drawn("button.move"), "1.ح1e2");
  await type(ali, "a1=و");
  await becomes(() => drawn("button.move"), "a1=و+");
});

browserTest("a German PGN is refused until its language is named, and is then English", async (site) => {
  const ann = await site.visitor(phone);
  await paste(ann, germanGame);
  await ann.sees(/line 4, at "Sf3": This looks like .* Choose it under “Piece letters in the PGN”/);
  await ann.field("Piece letters in the PGN").selectOption({ label: "Français · R D T F C" });
  await ann.sees(/at "Sf3": This piece letter is not one of R D T F C/);
  await ann.field("Piece letters in the PGN").selectOption({ label: "Deutsch · K D T L S" });
  await ann.sees("Sf3 – Unknown");
  await ann.page.reload();
  await ann.region("Imported games").locator("ol button").click();
  await hasVariations(ann, "1. e4 e5 2. Nf3 Besser als Dh5 2… Nc6 3. Bb5 (3. Bc4) 3… a6");
});

browserTest("the letters of a PGN are not taken from the page's language", async (site) => {
  const luc = await site.visitor({ locale: "fr-FR" });
  for (const [letters, piece, shown] of [
    ["", "white rook", "1. Te2"],
    ["R D T F C", "white king", "1. Re2"],
  ]) {
    await luc.goto("import");
    await luc.page.locator("textarea").fill('[FEN "6k1/8/8/8/8/8/R7/4K3 w - - 0 1"]\n1. Re2 *');
    if (letters) await luc.field(word("fr", "import.letters")).selectOption(letters);
    await luc.press(word("fr", "common.import"));
    await hasVariations(luc, shown);
    await luc.page.locator("button.move").click();
    await luc.hasPiece("e2", piece);
  }
});

browserTest("a coach makes a set from a German PGN", async (site) => {
  const coach = await site.visitor({ name: "Coach", host: true });
  await coach.goto("host");
  await coach.link("Puzzles").click();
  await coach.page.getByRole("button", { name: /Open a file/ }).click();
  await coach.page.locator("textarea").fill("1. Sc3 e5 2. f3 a6 3. g4 Dh4# 0-1");
  await coach.field("Piece letters in the PGN").selectOption("K D T L S");
  await coach.press("Make the set");
  await coach.field(word("en", "sets.showAnswers")).check();
  await coach.sees("Qh4#");
});
