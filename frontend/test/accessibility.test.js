import assert from "node:assert/strict";
import { becomes, browserTest, phone } from "./support/index.js";
import { createTournament, openBoard } from "./support/tournament.js";

const focusedName = (visitor) =>
  visitor.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function pressKeys(visitor, keys) {
  for (const key of keys.split(" ")) await visitor.page.keyboard.press(key);
}

browserTest("a whole game is played by typing, and announced", async (site) => {
  const { white, black } = await site.game();
  await white.type("e5");
  await white.sees("e5 is not a legal move here");
  const moves = ["e4", "d7d5", "exd5", "c6", "dxc6", "Nf6", "cxb7", "e7e6"];
  for (const [i, move] of moves.entries()) {
    const mover = i % 2 ? black : white;
    await becomes(() => mover.page.locator("button.move").count(), i);
    await mover.type(move);
  }
  await white.hears("Black: pawn to e6");

  await white.type("bxa8");
  await white.sees("Promote to which piece?");
  await pressKeys(white, "Tab Enter");
  await black.hears("White: pawn b takes a8 promotes to rook");
  assert.equal(await focusedName(white), "Type a move");

  await black.type("Nd7");
  await black.sees("More than one piece can play Nd7");
  for (const [mover, move, reply] of [
    [black, "Bc5", "bishop to c5"],
    [white, "a3", "pawn to a3"],
    [black, "Ne4", "knight to e4"],
    [white, "a4", "pawn to a4"],
    [black, "Qf6", "queen to f6"],
    [white, "a5", "pawn to a5"],
  ]) {
    await mover.type(move);
    await (mover === white ? black : white).hears(reply);
  }
  await black.type("Qxf2");
  await white.hears("Black: queen takes f2, checkmate");
  await white.hears("Black wins by checkmate");
});

browserTest("the position is read square by square, and played, with the arrow keys", async (site) => {
  const { white, black } = await site.game();
  for (let tabs = 0; (await focusedName(white)) !== "e2, white pawn"; tabs++) {
    assert.ok(tabs < 40, "Tab reaches the board");
    await pressKeys(white, "Tab");
  }
  await pressKeys(white, "ArrowDown ArrowRight ArrowRight");
  assert.equal(await focusedName(white), "g1, white knight");
  await pressKeys(white, "Enter");
  await white.hears(/g1 selected. It can go to (f3, h3|h3, f3)/);
  await pressKeys(white, "ArrowUp ArrowUp ArrowLeft");
  assert.equal(await focusedName(white), "f3, empty");
  await pressKeys(white, "Space");
  await black.hasMoves("Nf3");
  await becomes(() => focusedName(white), "f3, white knight");

  await pressKeys(black, "ArrowLeft");
  await black.hears("Showing the starting position");
  await black.hasPiece("g1", "white knight");
});

browserTest("the theme follows the system until one is chosen", async (site) => {
  const ann = await site.visitor({ colorScheme: "dark" });
  const scheme = () => ann.page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  await ann.goto();
  await becomes(scheme, "dark");
  await ann.press("Settings");
  await ann.choose("Light");
  await ann.page.reload();
  await becomes(scheme, "light");
});

browserTest("axe finds nothing serious in the lobby, its dialogs or the error pages", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  await ann.enter((await site.createRoom(ann)).name);
  await ann.page.getByRole("img", { name: "QR code" }).waitFor();
  await ann.checkAccessibility();

  await ann.goto();
  await ann.sees("online");
  await ann.checkAccessibility();
  await ann.page.getByRole("button", { name: "Play the computer" }).click();
  await ann.page.getByText("More options").click();
  await ann.choose("Custom");
  await ann.checkAccessibility();
  await ann.press("Close");
  await ann.press("Ann: settings");
  await ann.sees("Board colours");
  await ann.checkAccessibility();

  for (const [path, text] of [
    ["room/Nowhere", "no such room"],
    ["transfer#code", "Ann is playing here"],
  ]) {
    await ann.goto(path);
    await ann.sees(text);
    await ann.checkAccessibility();
  }
  await ann.press("Forget Ann");
  await ann.sees("Play on this device");
  await ann.checkAccessibility();
});

browserTest("axe finds nothing serious in a game or its record", async (site) => {
  const { white, black, gameId } = await site.game({ clock: { initialMs: 300_000, incrementMs: 0 } });
  await white.type("e4");
  await black.hasMoves("e4"); // A move that came after the offer would decline it.
  await black.say("Good luck");
  await black.press("Draw");
  await white.button("Accept").click({ trial: true });
  await white.checkAccessibility();
  await white.press("Accept");
  await white.button("Rematch").click({ trial: true });
  await white.checkAccessibility();

  for (const [path, text] of [
    [`game/${gameId}`, "both players agreed"],
    ["games", "Finished"],
  ]) {
    await white.goto(path);
    await white.sees(text);
    await white.checkAccessibility();
  }
});

browserTest("axe finds nothing serious in a tournament, for an organiser who also plays", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  const check = async (text) => {
    await ann.sees(text);
    await ann.checkAccessibility();
  };
  await ann.goto("tournaments/new");
  await check("We suggest");
  const cup = await createTournament(site, ann, { format: "swiss", rounds: 2 }, [ann, "Bo", "Cy"]);
  await ann.goto(cup.path);
  await check("3 players are here");
  await ann.press("Pair round 1");
  await ann.page.locator(".preview-boards button").first().click();
  await check("Now choose who swaps");
  await ann.press("Start round 1");
  await check("Go to real board 1");
  await openBoard(ann, "Ann");
  await check("Enter the result");
  await ann.press("Close");
  await cup.change("PUT", "/rounds/1/boards/1", { result: "1-0" });
  await cup.change("POST", "/finish");
  await ann.sees("You finished");
  await ann.field("Crosstable").check();
  await ann.checkAccessibility();
  await ann.goto(`${cup.path}?print`);
  await check("Standings · Finished");
});
