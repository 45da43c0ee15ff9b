import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const promotionFen = "8/P6k/7p/8/8/8/6P1/K7 w - - 0 1";

/** Counts the notes that a page plays, from its next load on. */
async function listen(visitor) {
  await visitor.page.addInitScript(() => {
    window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
      window.notes.push(this.frequency.value);
      start.call(this, at);
    };
  });
  await visitor.page.reload();
  await visitor.region("Status").click();
  return () => visitor.page.evaluate(() => window.notes.splice(0).join());
}

browserTest("on a phone the board and both clocks fit, and every target takes a finger", async (site) => {
  const { white, black } = await site.game({ white: phone, clock: { initialMs: 300_000, incrementMs: 0 } });
  await play(white, black, "e2e4 e7e5");
  const smallTargets = () =>
    white.page
      .locator("a:not(p a), button, input:not([type=checkbox]), summary, .checkbox")
      .evaluateAll((all) =>
        all
          .filter((node) => node.checkVisibility() && !node.dataset.square)
          .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
          .map((node) => node.outerHTML),
      );

  for (const [width, height] of [
    [640, 360],
    [844, 390],
    [360, 640],
  ]) {
    await white.page.setViewportSize({ width, height });
    const inView = (all) =>
      all
        .map((node) => node.getBoundingClientRect())
        .map((box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth);
    await becomes(() => white.page.locator("cg-board, [role=timer]").evaluateAll(inView), [true, true, true]);
    await becomes(async () => (await white.square("a1").boundingBox()).width >= 44, true);
    await becomes(() => white.page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(await smallTargets(), []);
  }

  await white.goto();
  await white.page.getByRole("button", { name: "Play a friend" }).tap();
  await white.choose("Custom");
  assert.deepEqual(await smallTargets(), []);
});

browserTest("dragging a piece never scrolls the page", async (site) => {
  const { white, black } = await site.game({ white: phone });
  const scrolled = () => white.page.evaluate(() => scrollY);
  await white.drag("e2e4");
  await black.hasMoves("e4");
  await white.drag("d1d8");
  await white.drag("d7d8");
  assert.equal(await scrolled(), 0);

  // The same stroke beside the board does scroll, so the page was able to.
  await white.swipe({ x: 180, y: 540 }, { x: 180, y: 400 });
  await becomes(async () => (await scrolled()) > 0, true);
});

browserTest("a premove is played after the reply, also when it promotes", async (site) => {
  const { white, black } = await site.game({ white: phone, fen: promotionFen });
  await play(white, black, "a1b1");
  await white.drag("g2g4");
  await white.hasMarks("current-premove", ["g2", "g4"]);
  await black.move("h7g7");
  await white.hasMoves("Kb1 Kg7 g4");

  await white.move("a7a8r");
  await black.hasMoves("Kb1 Kg7 g4");
  await black.move("g7g6");
  await white.hasMoves("Kb1 Kg7 g4 Kg6 a8=R");
});

browserTest("on a slow link, a premove can follow a move that is still on its way", async (site) => {
  const { white, black } = await site.game({ white: { flaky: true } });
  for (const [move, premove, reply, moves, answersWaitForReply] of [
    ["e2e4", "e4e5", "a7a6", "e4 a6 e5", false],
    ["d2d4", "d4d5", "a5a4", "e4 a6 e5 a5 d4 a4 d5", true],
  ]) {
    const release = white.network.delayAnswers();
    await white.move(move);
    await white.move(premove);
    await white.hasMarks("current-premove", [premove.slice(0, 2), premove.slice(2)]);
    if (!answersWaitForReply) release();
    await black.hasStatus(/Your move/);
    await black.move(reply);
    if (answersWaitForReply) {
      await black.hasStatus(/White to move/);
      release();
    }
    await black.hasMoves(moves);
    if (!answersWaitForReply) await play(black, white, "a6a5");
  }
});

browserTest("a premove is dropped when it becomes illegal, or by a takeback", async (site) => {
  const { white, black } = await site.game();
  await play(white, black, "e2e4");
  await white.move("e4e5");
  await white.hasMarks("current-premove", ["e4", "e5"]);
  await play(black, white, "e7e5");
  await white.hasMarks("current-premove", []);

  await play(white, black, "g1f3");
  await white.press("Takeback");
  await white.move("d2d4");
  await white.hasMarks("current-premove", ["d2", "d4"]);
  await black.press("Accept");
  await white.hasMoves("e4 e5");
  await play(white, black, "b1c3");
  await black.hasMoves("e4 e5 Nc3");
});

browserTest("stepping back or cancelling with the promotion chooser open plays nothing", async (site) => {
  const { white, black } = await site.game({ white: phone, fen: promotionFen });
  await play(white, black, "a1b1 h7g7");
  await white.move("a7a8");
  await white.button("Queen").waitFor();
  await white.press("Previous move");
  await white.button("Queen").waitFor({ state: "detached" });
  await white.hasPiece("h7", "black king");
  await white.press("Latest move");
  await white.hasPiece("a7", "white pawn");

  await white.move("a7a8");
  await white.press("Cancel promotion");
  await white.hasPiece("a7", "white pawn");
  await play(white, black, "a7a8b");
  await black.hasMoves("Kb1 Kg7 a8=B");
});

browserTest("a promotion begun as a premove can be finished after the reply", async (site) => {
  const { white, black } = await site.game({ fen: promotionFen });
  await play(white, black, "a1b1");
  await white.move("a7a8");
  await white.button("Knight").waitFor();
  await play(black, white, "h7g7");
  await white.press("Knight");
  await black.hasMoves("Kb1 Kg7 a8=N");
});

browserTest(
  "moves, captures and the end each have a sound, and the tab says whose move it is",
  async (site) => {
    const { white, black } = await site.game();
    const heard = await listen(white);
    await becomes(() => white.page.title(), /Your move/);
    await play(white, black, "e2e4");
    await becomes(async () => /Your move/.test(await white.page.title()), false);
    const move = await heard();
    await play(black, white, "d7d5");
    assert.equal(await heard(), move);
    await play(white, black, "e4d5");
    const capture = await heard();

    await white.press("Mute sounds");
    await play(black, white, "d8d5");
    assert.equal(await heard(), "");
    await white.press("Unmute sounds");
    await black.press("Resign");
    await black.confirm("Resign");
    await white.hasStatus(/You won/);
    assert.equal(new Set(["", move, capture, await heard()]).size, 4);
  },
);

browserTest("a clock warns when it is low, shows tenths, and its flag ends the game", async (site) => {
  const { white, black } = await site.game({ clock: { initialMs: 10_300, incrementMs: 0 } });
  const heard = await listen(white);
  await play(white, black, "e2e4 e7e5");
  await white.hears("Your time is low");
  assert.match(await heard(), /988/);
  const clock = white.region("White").getByRole("timer");
  assert.match(await clock.innerText(), /^0:0\d\.\d$/);
  await black.hasStatus(/Black wins: White ran out of time/);
  await becomes(() => clock.innerText(), "0:00.0");
});

browserTest("the board flips, and pieces slide unless motion is reduced", async (site) => {
  const { white, black } = await site.game({ black: { reducedMotion: "no-preference" } });
  await white.press("Flip board");
  assert.ok((await white.centre("a1")).y < (await white.centre("a8")).y);
  await play(white, black, "e2e4 e7e5");

  await black.page.locator("piece.anim").waitFor({ state: "detached" });
  const slides = (visitor) =>
    visitor.page.evaluate(async () => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
      await new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.querySelector("cg-board"), {
          attributes: true,
          subtree: true,
        }),
      );
      return !!document.querySelector("piece.anim");
    });
  assert.deepEqual([await slides(white), await slides(black)], [false, true]);
});
