import assert from "node:assert/strict";
import { becomes, browserTest, phone } from "./support/index.js";

const shapes = (visitor, kind) => () => visitor.page.locator(`.cg-shapes g ${kind}`).count();
const nearSide = (visitor) => () => visitor.page.locator(".game-bottom .player-name").innerText();

browserTest("two children share a phone, learn why moves are refused, and keep their game", async (site) => {
  const both = await site.visitor(phone);
  await both.goto();
  await both.page.getByRole("button", { name: /^On this device/ }).tap();
  await both.field("Who plays White?").fill("Mia");
  await both.field("Who plays Black?").fill("Leo");
  await both.choose("Queen");
  await both.press("Start game");
  await both.hasStatus(/Mia to move/);
  await both.hasPiece("d1", null);
  await both.move("d2d4");
  await becomes(nearSide(both), "Leo");

  await both.choose("Lies flat");
  await becomes(nearSide(both), "Mia");
  for (const [move, next] of Object.entries({ e7e6: /Mia/, b1c3: /Leo/, f8b4: /Mia/ })) {
    await both.move(move);
    await both.hasStatus(next);
  }
  await both.drag("c3e4");
  await both.sees("Your knight is pinned. If it went there, the bishop would attack your king.");
  await becomes(shapes(both, "line"), 1);
  await both.move("f1c4");
  await both.sees("A bishop cannot jump over another piece.");
  await becomes(shapes(both, "circle"), 1);
  await both.type("O-O");
  await both.sees("O-O is not a legal move here. You cannot castle yet. A piece is in the way.");

  await both.press("Takeback");
  await both.hasMoves("d4 e6 Nc3");
  await both.page.reload();
  await both.hasStatus(/Leo to move/);
  await both.checkAccessibility();
  await both.press("Resign");
  await both.press("Mia resigns, as White");
  await both.hasStatus(/Leo wins!/);
  await both.press("Rematch");
  await becomes(nearSide(both), "Leo");
  await both.hasPiece("d8", null);

  await both.goto("games");
  await both.page.getByRole("link", { name: /Mia.*Leo.*Black won/ }).tap();
  await both.link("Review").waitFor();
});

browserTest("a grandparent finds their turn, confirms a move, and can say so on plain HTTP", async (site) => {
  const [mia, gran] = await Promise.all([
    site.visitor({ name: "Mia" }),
    site.visitor({ name: "Gran", ...phone }),
  ]);
  await mia.goto();
  await mia.page.getByRole("button", { name: /^Play a friend/ }).click();
  await mia.choose("A move a day");
  await mia.choose("5 days");
  await mia.choose("White");
  await mia.press("Create room");
  const invitation = new URL(await mia.link("Email").getAttribute("href")).searchParams.get("body");
  await gran.goto(invitation.split("\n")[1]);
  await gran.sees(/5 days a move/);
  await gran.press("Play");
  await becomes(() => gran.page.getByRole("timer").allInnerTexts(), ["5 days", "5 days"]);
  await gran.goto();
  await gran.sees("Their move");

  await mia.hasStatus(/Your move/);
  await mia.move("d2d4");
  await mia.press("Cancel");
  await mia.hasPiece("d2", "white pawn");
  await mia.move("e2e4");
  await mia.press("Play it");
  await mia.hasMoves("e4");
  await mia.sees("Tell Gran it’s their move");
  assert.match(await mia.link("Text").getAttribute("href"), /^sms:.*I%20played%20e4/);
  await becomes(() => gran.page.title(), "(1) Your move · Chessroom");
  await mia.say("Hello Gran!");
  await becomes(() => gran.page.title(), "(1) Your move · 1 new message · Chessroom");
  await gran.checkAccessibility();
  assert.equal(await gran.page.locator(".summons").count(), 0);

  await gran
    .region("Your turn")
    .getByRole("link", { name: /Mia.*5 days left.*1 new message/ })
    .tap();
  await gran.sees("Mia says: “Hello Gran!”");
  await gran.type("e5");
  await gran.press("Play it");
  await mia.hasMoves("e4 e5");
  await gran.goto();
  await gran.sees("Their move");
  await becomes(() => gran.page.title(), "Chessroom");
});

browserTest("the board's settings hold on every board, and only for whoever chose them", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  const colours = () => ann.page.locator("html").getAttribute("data-board");
  await ann.goto(`analysis?fen=${encodeURIComponent("8/P6k/8/8/8/8/8/K7 w - - 0 1")}`);
  await ann.press("Ann: settings");
  await ann.choose("Blue");
  for (const label of [/confirm each move/, /Always promote/, /mouse wheel/])
    await ann.page.getByLabel(label).check();
  await ann.press("Close");
  await ann.page.reload();
  await ann.page.locator(".engine-line").first().waitFor();
  await becomes(colours, "blue");

  await ann.move("a7a8");
  await ann.press("Play it");
  await ann.hasPiece("a8", "white queen");
  await ann.page.locator(".board").hover();
  await ann.page.mouse.wheel(0, -100);
  await ann.hasPiece("a7", "white pawn");

  await ann.context.clearCookies();
  await ann.goto();
  await ann.sees("Sit down and play");
  await becomes(colours, "green");
});
