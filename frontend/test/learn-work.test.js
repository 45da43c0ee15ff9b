// An analysis as someone's work: written on, shared, and never lost.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { analysed, checkFit, download, hasVariations, operaGame, paste } from "./learn-support.js";
import { becomes, browserTest, phone } from "./support/index.js";

const lesson = `[Event "Lesson"]
[White "Réti"]
[Black "Ботвинник"]
[Variant "Chess960"]
[FEN "1k6/p7/8/8/8/8/P7/5KR1 w K - 0 1"]

{Castle early.} 1. O-O $1 $14 {[%clk 0:03:00] Safe <b>&</b> sound} ({Or} 1. a4 a5 (1... a6 $2 {慢})) 1... Kb7 *`;

/** What Share offers: the link, and the PGN as its file has it. */
async function share(visitor) {
  await visitor.press("Share");
  const link = await visitor.field("Link to this analysis").inputValue();
  const pgn = await download(visitor, "Download");
  await visitor.press("Close");
  return { link, pgn };
}

async function comment(visitor, text) {
  await visitor.press("Comment");
  await visitor.field("Your comment").fill(text);
  await visitor.press("Save");
}

browserTest(
  "a shared link opens the same analysis at the same move, past the access code",
  async (site) => {
    const ann = await site.visitor();
    await ann.goto("#code=rook");
    await ann.giveName("Ann");
    await ann.sees("Playing as Ann");
    await paste(ann, lesson);
    const moves = "Castle early. 1. O-O! += Safe <b>&</b> sound (Or 1. a4 a5 (1… a6? 慢)) 1… Kb7";
    await hasVariations(ann, moves);
    await ann.press("1… pawn to a6");
    await ann.press("Flip board");
    const { link, pgn } = await share(ann);

    const bo = await site.visitor(phone);
    await bo.goto(link);
    await bo.giveName("Bo");
    await hasVariations(bo, moves);
    await bo.hasPiece("a6", "black pawn");
    await bo.page.waitForURL(/\/club\/analysis\?.*variant=chess960.*color=black$/);
    assert.equal((await share(bo)).pgn, pgn);
    await comment(bo, "Too slow");
    await hasVariations(bo, moves.replace("慢", "Too slow"));

    await bo.goto(link.replace(/.{5}&code=.*/, ""));
    await bo.sees(/link is cut short or damaged/);
  },
  { basePath: "/club", flags: ["--rate-limit=false", "--access-code", "rook"] },
);

browserTest("an analysis that is too long for a link says so, and is saved as a file", async (site) => {
  const ann = await site.visitor();
  const noise = Array.from({ length: 200 }, (_, i) => createHash("sha256").update(`${i}`).digest("hex"));
  await paste(ann, `1. e4 {${noise.join(" ")}} *`);
  await ann.press("Share");
  await ann.sees(/too long for a link/);
  assert.equal(await ann.button("Copy link").count(), 0);
  assert.ok((await download(ann, "Download")).includes(noise.join(" ")));
});

browserTest("a link that holds only moves opens them", async (site) => {
  const ann = await site.visitor();
  await ann.goto("analysis?moves=e2e4+c7c5&color=black");
  await hasVariations(ann, "1. e4 c5");
  await ann.hasPiece("c5", "black pawn");
});

browserTest("comments and signs are written, changed and deleted, and Undo returns them", async (site) => {
  const ann = await site.visitor(phone);
  await paste(ann, "1. e4 {[%clk 0:03:00] Old} e5 *");
  await comment(ann, "A {short} game");
  await ann.press("1. pawn to e4");
  await ann.press("Comment");
  assert.equal(await ann.field("Your comment").inputValue(), "Old");
  await ann.field("Your comment").fill("Best by test");
  await ann.checkAccessibility();
  await checkFit(ann);
  await ann.press("Close");
  await ann.press("Comment");
  await ann.choose("!?");
  await ann.press("Save");
  const written = "A (short) game 1. e4!? Best by test 1… e5";
  await hasVariations(ann, written);
  assert.match((await share(ann)).pgn, /1\. e4 \$5 \{\[%clk 0:03:00\] Best by test\}/);

  await ann.press("Comment");
  await ann.press("Delete comment");
  await hasVariations(ann, "A (short) game 1. e4!? e5");
  await ann.page.reload();
  await ann.press("Undo");
  await hasVariations(ann, written);
  await ann.press("Delete from here");
  await ann.confirm("Delete");
  await hasVariations(ann, "A (short) game");
  await ann.press("Undo");
  await hasVariations(ann, written);
  await ann.press("Undo");
  await hasVariations(ann, "A (short) game 1. e4 Old 1… e5");
});

browserTest("Back returns the work after whatever starts afresh at its first position", async (site) => {
  const ann = await site.visitor();
  await paste(ann, operaGame);
  const work = /This gives up the bishop pair/;
  const example = ann.page.getByRole("list", { name: "Examples" }).getByRole("link").first();
  const board = ann.page.getByRole("link", { name: /^Analysis board/ });
  const fromMenu = async () => {
    await ann.link("Tools").click();
    await board.click();
  };
  const fromEditor = () => ann.press("Edit position").then(() => ann.press("Analyse"));
  for (const [startAfresh, steps] of [
    [fromMenu, 2],
    [() => ann.press("Load"), 1],
    [() => example.click(), 1],
    [fromEditor, 2],
  ]) {
    await hasVariations(ann, work);
    await startAfresh();
    await ann.sees(/Move for either side/);
    for (let i = 0; i < steps; i++) await ann.back();
  }
  await hasVariations(ann, work);

  // Here Load leads to the very address that the work has.
  await example.click();
  await ann.sees(/Move for either side/);
  await comment(ann, "Find the mate");
  await ann.press("Load");
  await ann.sees(/Move for either side/);
  await ann.back();
  await hasVariations(ann, "Find the mate");
});

browserTest("the result follows the main line", async (site) => {
  const ann = await site.visitor();
  await paste(ann, `[Result "1-0"] [Termination "Time forfeit"] 1. f3 e5 2. e4 (2. g4 Qh4#) (2. d4) 1-0`);
  const promote = (move) => ann.press(move).then(() => ann.press("Make main line"));
  await promote("2. pawn to g4");
  await hasVariations(ann, /Qh4# 0-1$/);
  const { pgn } = await share(ann);
  assert.match(pgn, /\[Result "0-1"\].*Qh4# 0-1 $/);
  assert.doesNotMatch(pgn, /Termination/);
  await promote("2. pawn to d4");
  assert.match((await share(ann)).pgn, /\[Result "\*"\].* \* $/);

  await ann.page.reload();
  await promote("2. pawn to e4");
  await hasVariations(ann, /1-0$/);
  assert.match((await share(ann)).pgn, /\[Result "1-0"\] \[Termination "Time forfeit"\]/);
  await ann.type("Nc6");
  await hasVariations(ann, /Nc6 1-0$/);
  await ann.press("2. pawn to e4");
  await ann.press("Delete from here");
  await ann.confirm("Delete");
  assert.match((await share(ann)).pgn, /\[Result "\*"\]/);

  await ann.goto("analysis?fen=7k/8/6K1/8/8/8/8/5Q2_w");
  await analysed(ann);
  await ann.type("Qf7");
  await becomes(() => ann.page.locator(".variations .badge").innerText(), "½-½");
});
