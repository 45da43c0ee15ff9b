import assert from "node:assert/strict";
import {
  checkFit,
  download,
  hasArrows,
  hasVariations,
  paste,
  scholarsMate,
  shortGame,
} from "./learn-support.js";
import { becomes, browserTest, phone } from "./support/index.js";

const graph = (visitor) => visitor.page.getByRole("slider", { name: "Winning chances" });
const says = (visitor, region, pattern) => becomes(() => visitor.region(region).innerText(), pattern);

browserTest("one click reviews a game, marks its blunder alone, and replays it as a puzzle", async (site) => {
  const { white: ann, black: bo } = await scholarsMate(site, { black: phone });
  // So short a game may be reviewed before the bar is looked for, so the request waits for it.
  const progressSeen = bo.page.getByRole("progressbar").waitFor();
  await bo.page.route("**/review", (route) => progressSeen.then(() => route.continue()), { times: 1 });
  await bo.link("Review").click();
  await says(bo, "This move", /Nf6 is a blunder.*The turning point/s);
  for (const part of [bo.button("Retry your mistakes"), bo.button(/^Well done/)]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= phone.viewport.height, "it is on the screen");
  }
  await bo.press("Starting position");
  await bo.hasMoves(/ Qh5(\?!)? Nf6\?\? Qxf7#$/);
  assert.equal(await bo.page.locator(".move-list .blunder").count(), 1);
  const accuracy = async (side) => Number((await bo.region(side).innerText()).match(/(\d+)% accuracy/)[1]);
  assert.ok((await accuracy("White")) > (await accuracy("Black")) + 10);

  const { width } = await graph(bo).boundingBox();
  await graph(bo).tap({ position: { x: (width * 6) / 7, y: 20 } });
  await says(bo, "This move", /3… Nf6 is a blunder.*It allows mate in 1\. Better was 3… \w+/s);
  await bo.hasPiece("f6", "black knight");
  await hasArrows(bo, /^\w\d,\w\d,green$/);
  await bo.checkAccessibility();
  await checkFit(bo);

  await bo.press("What follows");
  await bo.hasPiece("f7", "white queen");
  await bo.press("Back to the game");
  await bo.press("Better line");
  await bo.hasPiece("g8", "black knight");
  assert.match(await download(bo, "Annotated PGN"), /Nf6 \$4 \{[^}]*allows mate in 1/);

  await bo.press("Retry your mistakes");
  await says(bo, "Puzzle", /Mistake 1 of 1.*Find a better move for Black/s);
  await hasArrows(bo, "g8,f6,red");
  await bo.type("Nf6");
  await says(bo, "Puzzle", /Nf6 is the move from the game/);
  await bo.move("a7a6");
  await says(bo, "Puzzle", /a6 is a blunder.*It allows mate in 1\. Try another move/s);
  await bo.hasPiece("a7", "black pawn");
  await bo.checkAccessibility();
  await bo.move("g7g6");
  await says(bo, "Puzzle", /g6 is (the best|a good) move/);
  await bo.press("Next");
  await bo.sees("You solved 1 of 1");
  await bo.press("Start again");
  await bo.press("Show the answer");
  await says(bo, "Puzzle", /The answer is/);
  await bo.press("Next");
  await bo.sees("You solved 0 of 1");

  // The other player gets the stored review, and works it by keyboard.
  await ann.link("Review").click();
  await ann.press("Well done: 4. Qxf7# was checkmate!");
  await ann.hasPiece("f7", "white queen");
  await graph(ann).focus();
  for (const key of ["End", "ArrowDown"]) await ann.page.keyboard.press(key);
  await becomes(() => graph(ann).getAttribute("aria-valuetext"), /^3… knight to f6: White 9\d%/);
  await ann.link("Analyse").click();
  await hasVariations(ann, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
  await ann.sees("White mates in 1");

  for (const comeBack of [() => ann.back(), () => ann.page.reload()]) {
    await comeBack();
    await says(ann, "This move", /3… Nf6 is a blunder/);
  }
  await bo.page.reload();
  await bo.sees("You solved 0 of 1");
});

browserTest("a game's page comes back to the move that it was left at", async (site) => {
  const { white: ann, gameId } = await scholarsMate(site);
  await ann.goto(`game/${gameId}`);
  await ann.press("Previous move");
  await ann.link("Analyse").click();
  await hasVariations(ann, /Qxf7#/);
  await ann.back();
  await ann.link("Review").waitFor();
  await ann.hasPiece("h5", "white queen");
});

browserTest("an imported game's review keeps its annotations, and its place on Back", async (site) => {
  const ann = await site.visitor();
  await paste(ann, "{Intro} 1. f3 {Too slow} (1. e4 $1 {Better}) e5 2. g4 Qh4# 0-1");
  await ann.press("Review game");
  await ann.press("1: go to White’s next blunder");
  const saved = await download(ann, "Annotated PGN");
  assert.match(saved, /\{Intro\}.* 1\. f3 [^(]*Too slow.*\(1\. e4 \$1 \{Better\}.*g4 \$4.* 0-1/);
  await ann.press("Analyse");
  await hasVariations(ann, /Too slow/);
  await ann.back();
  await says(ann, "This move", /2\. g4 is a blunder/);
});

browserTest(
  "a game with more notes than a review takes is reviewed by its moves, and says so",
  async (site) => {
    const ann = await site.visitor();
    await paste(ann, `1. f3 {${"Too slow. ".repeat(7000)}} e5 2. g4 Qh4# 0-1`);
    await ann.press("Review game");
    await ann.sees(/too long to go into the annotated PGN/);
    assert.match(await download(ann, "Annotated PGN"), /g4 \$4.* 0-1/);
  },
);

browserTest("a running game has no review", async (site) => {
  const { white, gameId } = await site.game();
  await white.goto(`game/${gameId}#review`);
  await white.sees("It can be reviewed once it is over");
  assert.equal(await graph(white).count(), 0);
});

browserTest("an imported game is reviewed too, also after the connection drops", async (site) => {
  const ann = await site.visitor();
  await paste(ann, shortGame);
  await ann.page.route("**/api/v1/review", (route) => route.abort(), { times: 1 });
  await ann.press("Review game");
  await ann.sees("The review did not finish");
  await ann.press("Try again");
  await ann.press("1: go to White’s next blunder");
  await says(ann, "This move", /2\. g4 is a blunder.*allows mate in 1/s);
  await ann.button("Retry your mistakes as White").waitFor();
  assert.match(await download(ann, "Annotated PGN"), /\[White "Ann"\].*g4 \$4/);
  await ann.back();
  await hasVariations(ann, "1. f3 e5 2. g4 Qh4# 0-1");
});

browserTest("a review that has its place in the queue comes by itself after an outage", async (site) => {
  const ann = await site.visitor();
  await paste(ann, shortGame);
  const outage = [
    (route) => route.fulfill({ body: '{"type":"progress","done":0,"total":5,"place":3}\n' }),
    (route) => route.abort(),
  ];
  await ann.page.route("**/api/v1/review", (route) => outage.shift()(route), { times: outage.length });
  await ann.press("Review game");
  await ann.button("Retry your mistakes as White").waitFor();
  assert.equal(outage.length, 0);
});

browserTest("a hint shows a move against the computer, and is not offered against a person", async (site) => {
  const { white: ann } = await site.game();
  assert.equal(await ann.button("Hint").count(), 0);

  const fen = "4k3/pp6/8/3q4/8/4N3/PP6/4K3 w - - 0 1";
  await ann.enter((await site.createRoom(ann, { fen, computer: { level: 1 } })).name);
  await ann.press("Hint");
  await hasArrows(ann, "e3,d5,blue");
  await ann.hears("Hint: knight takes d5");
  await ann.move("e3d5");
  await hasArrows(ann, "");

  // Asked for while looking back, it brings the board to the position that it is for.
  await ann.hasMoves(/^Nxd5 \S+$/);
  await ann.press("Starting position");
  await ann.hasPiece("d5", "black queen");
  await ann.press("Hint");
  await hasArrows(ann, /^\w\d,\w\d,blue$/);
  await ann.hasPiece("d5", "white knight");
});

browserTest("a review that was stored with only English reasons shows them", async (site) => {
  const { black: bo, gameId } = await scholarsMate(site);
  const path = `games/${gameId}/review`;
  const made = await fetch(`http://127.0.0.1:${site.server.port}/api/v1/${path}`, { method: "POST" });
  const last = JSON.parse((await made.text()).trim().split("\n").at(-1));
  const asReleased = (name, value) => (["reasonKey", "reasonArgs"].includes(name) ? undefined : value);
  await bo.page.route(`**/${path}`, (route) =>
    route.fulfill({ body: `${JSON.stringify(last, asReleased)}\n` }),
  );
  await bo.link("Review").click();
  await bo.press("1: go to Black’s next blunder");
  await says(bo, "This move", /Nf6 is a blunder.*It allows mate in 1\. Better was/s);
});
