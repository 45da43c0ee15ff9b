import assert from "node:assert/strict";
import { analysed, hasArrows, paste, scholarsMate, shortGame } from "./learn-support.js";
import { becomes, browserTest, eventually, phone, play } from "./support/index.js";

const sideways = { ...phone, viewport: { width: 640, height: 360 } };
const clock = { initialMs: 300_000, incrementMs: 0 };

const clipped = (all) => all.filter((node) => node.scrollWidth > node.clientWidth).length;

/** Waits until all of each of these is on the screen, without scrolling to it. */
function onScreen(locator) {
  const offScreen = (all) =>
    all.filter((node) => {
      const { top, right, bottom, left } = node.getBoundingClientRect();
      return top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
    }).length;
  return eventually(async () => {
    assert.ok(await locator.count());
    assert.equal(await locator.evaluateAll(offScreen), 0);
  });
}

browserTest("no chat message covers a clock or runs off a phone", async (site) => {
  const { white: ann, black: bo } = await site.game({ clock, white: phone });
  const { y: clockTop } = await ann.page.locator(".clock").first().boundingBox();
  for (const text of ["Good luck! ".repeat(12).trim(), "W".repeat(150)]) {
    await bo.say(text);
    const toast = ann.page.getByRole("alert").getByText(text);
    const { x, y, width, height } = await toast.boundingBox();
    assert.ok(x >= 0 && x + width <= phone.viewport.width && y + height <= clockTop, text);
  }
});

browserTest("a hint brings the board and both clocks back onto a phone's screen", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  const fen = "4k3/pp6/8/3q4/8/4N3/PP6/4K3 w - - 0 1";
  await ann.enter((await site.createRoom(ann, { fen, clock, computer: { level: 1 } })).name);
  await ann.button("Hint").evaluate((node) => node.scrollIntoView({ block: "center" }));
  await ann.press("Hint");
  await hasArrows(ann, "e3,d5,blue");
  await onScreen(ann.page.locator(".game-board, .clock"));
});

browserTest("picking a move under a review brings the board back onto a phone's screen", async (site) => {
  const ann = await site.visitor(phone);
  await paste(ann, shortGame);
  await ann.press("Review game");
  const choices = [
    ann.page.locator(".review-moves button.move").first(),
    ann.button("1: go to White’s next blunder"),
    ann.button("Better line"),
  ];
  await choices[1].waitFor();
  for (const choice of choices) {
    await choice.evaluate((node) => node.scrollIntoView({ block: "center" }));
    await choice.tap();
    await onScreen(ann.page.locator(".game-board"));
  }
});

browserTest("the verdict on a position is not cut short", async (site) => {
  const ann = await site.visitor(phone);
  await ann.goto("analysis");
  await analysed(ann);
  // Which verdict a position gets depends on the search, so the longest is put in its place.
  const overflow = await ann.page.locator(".engine-head strong").evaluate((node) => {
    node.textContent = "White is clearly better";
    return node.scrollWidth - node.clientWidth;
  });
  assert.equal(overflow, 0);
});

browserTest("sideways, the editor's tools and a new game's choices are all in view", async (site) => {
  const ann = await site.visitor(sideways);
  await ann.goto("analysis#edit");
  await onScreen(ann.page.locator(".editor-palette .tile"));

  await ann.goto();
  await ann.page.getByRole("button", { name: /Play the computer/ }).tap();
  await ann.button("Start game").waitFor();
  await onScreen(ann.page.getByRole("dialog").locator(".tile:not(details *), summary, button"));
  await ann.page.getByText("More options").tap();
  await ann.choose("Custom");
  await eventually(async () => {
    const field = await ann.field("Your minutes").boundingBox();
    assert.ok(field.y + field.height <= (await ann.button("Start game").boundingBox()).y);
  });
});

browserTest("sideways, the board, both clocks and every action are on the screen", async (site) => {
  const { white: ann } = await site.game({ clock, white: sideways });
  await onScreen(ann.page.locator(".game-board, .clock, .actions > .button"));
  assert.ok((await ann.page.locator(".header").boundingBox()).width < 60);
  const widths = (all) => all.map((node) => node.offsetWidth);
  assert.ok(Math.min(...(await ann.page.locator(".actions > .button").evaluateAll(widths))) >= 44);
  assert.equal(await ann.page.locator(".actions > .button").evaluateAll(clipped), 0);
});

browserTest("sideways, a name keeps its place beside the score", async (site) => {
  const { white: ann, black: bo } = await site.game({ clock, white: sideways });
  await play(ann, bo, "f2f3 e7e5 g2g4 d8h4");
  await bo.page.goto("about:blank");
  await becomes(() => ann.region("Black").textContent(), /away.*score 1/);
  assert.equal(await ann.page.locator(".player-name").evaluateAll(clipped), 0);
});

browserTest("the way back to the room leaves a review's graph clear of the move buttons", async (site) => {
  const { white: ann } = await scholarsMate(site, { white: phone });
  await ann.link("Review").and(ann.page.locator(":not([inert])")).tap();
  await ann.link("Back to the room").waitFor();
  const graph = await ann.page.getByRole("slider", { name: "Winning chances" }).boundingBox();
  const buttons = await ann.page.locator(".learn-nav").boundingBox();
  assert.ok(graph.y + graph.height <= buttons.y, JSON.stringify({ graph, buttons }));
});
