import assert from "node:assert/strict";
import { becomes, browserTest, play } from "./support/index.js";

for (const store of ["sqlite", "redis"]) {
  browserTest(
    `two people play to mate over plain HTTP, on ${store}`,
    async (site) => {
      const [ann, bo] = await Promise.all([site.visitor(), site.visitor()]);
      await ann.goto();
      assert.equal(await ann.page.evaluate(() => isSecureContext), false);
      await ann.page.getByRole("button", { name: "Play a friend" }).click();
      await ann.choose("White");
      await ann.press("Create room");
      await ann.giveName("Ann");
      await ann.hasStatus(/Waiting for the second player/);
      await ann.sees("another device, or a private window");

      await bo.goto(await ann.field("Link").inputValue());
      await bo.press("Play");
      await bo.giveName("Bo");
      await bo.hasStatus(/White to move/);
      assert.match(await bo.region("White").innerText(), /Ann/);
      await becomes(() => ann.region("Black").innerText(), /Bo/);
      assert.ok((await ann.centre("a1")).y > (await ann.centre("a8")).y, "White sits at the bottom");
      assert.ok((await bo.centre("a1")).y < (await bo.centre("a8")).y, "Black sits at the bottom");

      await ann.hasStatus(/Your move/);
      await ann.drag("e2e4");
      await ann.hasMoves("e4");
      await bo.hasMarks("last-move", ["e2", "e4"]);
      await play(bo, ann, "a7a6 e4e5 d7d5 e5d6");
      await bo.hasPiece("d5", null);

      await bo.page.reload();
      await bo.hasMoves("e4 a6 e5 d5 exd6");
      await play(bo, ann, "a6a5 d6c7 a5a4 c7b8n");
      await bo.hasPiece("b8", "white knight");
      await play(bo, ann, "a4a3 g1f3 h7h6 f1c4 h6h5 e1g1");
      await bo.hasPiece("f1", "white rook");
      await play(bo, ann, "h5h4 f3e5 h4h3 c4f7");
      await bo.hasMarks("check", ["e8"]);
      await bo.region("White").getByRole("img", { name: "Captured: knight, pawn, pawn, pawn" }).waitFor();
      await ann.hasStatus(/You won\s+White wins by checkmate/);
      await bo.hasStatus(/You lost\s+White wins by checkmate/);
    },
    { store },
  );
}

browserTest("a person plays the computer as Black, through a reload and a restart", async (site) => {
  const cy = await site.visitor();
  await cy.goto();
  await cy.page.getByRole("button", { name: "Play the computer" }).click();
  const levels = () => cy.page.getByRole("group", { name: "Level" }).locator("label").allInnerTexts();
  await becomes(levels, ["Beginner", "Easy", "Casual", "Normal", "Hard", "Expert", "Master", "Maximum"]);
  await cy.choose("Normal");
  await cy.page.getByText("More options").click();
  await cy.choose("Black");
  const created = cy.page.waitForRequest("**/api/v1/rooms");
  await cy.press("Start game");
  await cy.giveName("Cy");
  const { computer, paceMs } = (await created).postDataJSON();
  assert.deepEqual({ computer, paceMs }, { computer: { level: 4 }, paceMs: 700 });

  await cy.hasStatus(/Your move/);
  await cy.move("g8f6");
  await cy.hasMoves(/^\S+ Nf6 \S+$/);
  await cy.page.reload();
  await cy.hasMoves(/^\S+ Nf6 \S+$/);

  await site.server.stop("SIGTERM");
  await cy.hasStatus(/Reconnecting/);
  await site.server.start();
  await cy.hasStatus(/Your move/);
  await cy.press("Draw");
  await cy.sees("The computer declines the draw");
  await cy.press("Takeback");
  await cy.hasMoves(/^\S+$/);
});

browserTest("the computer moves first from a position, at an exact depth", async (site) => {
  const cy = await site.visitor({ name: "Cy" });
  await cy.goto();
  await cy.page.getByRole("button", { name: "Play the computer" }).click();
  await cy.page.getByText("More options").click();
  await cy.field("Search depth").fill("3");
  await cy.field("Starting position (FEN)").fill("8/8/8/8/8/8/8/K7 w");
  await cy.press("Start game");
  await becomes(() => cy.page.getByRole("dialog").getByRole("alert").innerText(), /king/);

  await cy.field("Starting position (FEN)").fill("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30");
  await cy.press("Start game");
  await cy.hasStatus(/Black wins by checkmate/);
  await becomes(() => cy.page.getByRole("list", { name: "Moves" }).innerText(), /^30\s+…\s+Ra1#$/);
});

browserTest("the board is locked while waiting, and then shows where a piece can go", async (site) => {
  const [ann, bo] = await Promise.all([site.visitor({ name: "Sam" }), site.visitor({ name: "Sam" })]);
  const { name } = await site.createRoom(ann);
  await ann.enter(name);
  await ann.tap("b1");
  await ann.hasMarks("selected", []);

  // Opening one's own link again is not joining.
  const secondTab = await ann.context.newPage();
  await secondTab.goto(ann.page.url());
  await secondTab.getByText("Invite a friend").waitFor();

  await bo.enter(name);
  await bo.press("Play");
  await ann.hasStatus(/Your move/);
  await ann.tap("b1");
  await ann.hasMarks("move-dest", ["a3", "c3"]);
  await ann.tap("b4");
  await play(ann, bo, "e2e4 c7c5");
  await ann.sees(/B20 · Sicilian/);
  await secondTab.getByRole("button", { name: "pawn to c5" }).waitFor();
});

browserTest("stalemate is explained to both players", async (site) => {
  const { white, black } = await site.game({ fen: "7k/8/5K2/8/8/8/8/6Q1 w" });
  await play(white, black, "g1g6");
  for (const player of [white, black]) {
    await player.hasStatus(/Draw by stalemate: Black has no legal move and is not in check/);
    await player.hears("Draw by stalemate");
  }
});

browserTest("a king dropped on its rook castles, in standard chess and Chess960", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  for (const [variant, rank, move] of [
    ["standard", "R3K3", "e1a1"],
    ["chess960", "RK6", "b1a1"],
  ]) {
    const fen = `6k1/pppppppp/8/8/8/8/PPPPPPPP/${rank} w Q - 0 1`;
    await ann.enter((await site.createRoom(ann, { variant, fen, computer: { level: 1 } })).name);
    await ann.drag(move);
    await ann.hasMoves(/^O-O-O/);
    await ann.hasPiece("c1", "white king");
    await ann.hasPiece("d1", "white rook");
  }
});

browserTest("a finished game has a permanent page, a PGN and a line in My games", async (site) => {
  const { white, black, gameId } = await site.game({ clock: { initialMs: 300_000, incrementMs: 0 } });
  await play(white, black, "f2f3 e7e5 g2g4");
  await black.link("My games").click();
  await black
    .region("In progress")
    .getByRole("link", { name: /Ann.*Your move/ })
    .click();
  await black.hasMoves("f3 e5 g4");
  await play(black, white, "d8h4");

  await black.link("My games").click();
  await black
    .region("Finished")
    .getByRole("link", { name: /Ann.*You won/ })
    .click();
  await black.hasStatus(/Black wins by checkmate/);
  assert.equal(black.page.url(), `${black.home}game/${gameId}`);

  const stranger = await site.visitor();
  await stranger.goto(`game/${gameId}`);
  await stranger.hasPiece("h4", "black queen");
  await stranger.press("Starting position");
  await stranger.hasPiece("d8", "black queen");
  await becomes(() => stranger.page.getByRole("timer").allInnerTexts(), ["5:00", "5:00"]);
  const [download] = await Promise.all([
    stranger.page.waitForEvent("download"),
    stranger.link("PGN").click(),
  ]);
  assert.match(
    Buffer.concat(await (await download.createReadStream()).toArray()).toString(),
    /\[White "Ann"\].*Qh4#/s,
  );

  await stranger.goto("game/nothing");
  await stranger.sees("There is no such game");
});
