import assert from "node:assert/strict";
import { checkFit } from "./learn-support.js";
import { becomes, browserTest, eventually, phone } from "./support/index.js";

const nodes = (visitor, which = "") => visitor.page.locator(`.tree-node${which}`);
const inspector = (visitor) => visitor.region("Selected position").innerText();
const figure = (text) => Number(text.replace("−", "-").match(/[+-]?\d+\.\d\d/)[0]);

browserTest(
  "the search tree opens whole, and three searches reach one score from fewer nodes",
  async (site) => {
    const ann = await site.visitor();
    await ann.goto("think");
    await nodes(ann).first().waitFor();
    const found = [];
    for (const tile of await ann.page.locator(".think-algorithms .tile").all()) {
      const text = await tile.innerText();
      const count = Number(text.match(/(\d+) nodes/)[1]);
      await tile.click();
      await becomes(() => nodes(ann, ":not(.cut)").count(), count);
      found.push({ count, score: figure(text), cut: await nodes(ann, ".cut").count() });
    }
    const [minimax, alphabeta, ordered] = found;
    assert.ok(minimax.count > alphabeta.count && alphabeta.count > ordered.count, JSON.stringify(found));
    for (const { count, cut, score } of found)
      assert.deepEqual([count + cut, score], [minimax.count, minimax.score]);

    // Black takes the least of the leaves, and that comes up to the root as White's most.
    const chosen = await ann.page.locator(".tree-branches > .best .tree-label span").allTextContents();
    const [backedUp, ...leaves] = chosen.map(figure);
    assert.deepEqual([backedUp, backedUp], [Math.min(...leaves), minimax.score]);

    await nodes(ann, ".cut").first().press("Enter");
    await becomes(() => inspector(ann), /never looked at this move.*already sure of [+−]?\d/s);
    await ann.page.locator(".best .tree-leaves .tree-node.best").click();
    await becomes(() => inspector(ann), /After gxf3 .*judges the position as it stands/s);
    await ann.hasPiece("f3", "white pawn");
    const terms = (await ann.page.locator(".think-terms td").allTextContents()).map(figure);
    const total = terms.pop();
    assert.equal(total, backedUp);
    assert.equal(terms.reduce((sum, term) => sum + term).toFixed(2), total.toFixed(2));
    await ann.checkAccessibility();
  },
);

browserTest("any position's tree opens node by node to depth 3 on a phone", async (site) => {
  const ann = await site.visitor(phone);
  await ann.goto(`think?fen=${encodeURIComponent("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")}`);
  await ann.sees("This position could not be searched");
  await ann.press("Choose another");
  await ann.link("The usual start").tap();
  await ann.sees("421 nodes");
  await ann.choose("Depth 3");
  await ann.sees("9,323 nodes");
  await becomes(() => nodes(ann).count(), 21);
  await nodes(ann).nth(1).tap();
  await becomes(() => nodes(ann).count(), 41);
  await nodes(ann).nth(2).tap();
  await eventually(async () => assert.ok((await ann.page.locator(".tree-leaves .tree-node").count()) >= 19));
  await checkFit(ann);
  await nodes(ann).nth(2).tap();
  await becomes(() => nodes(ann).count(), 41);
});

browserTest("the computer plays itself at the director's pace, and others only watch", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  await ann.goto("watch");
  await ann.region("White").getByRole("radio", { name: "Easy" }).check();
  await ann.region("Black").getByRole("radio", { name: "Beginner" }).check();
  await ann.choose("10 s");
  await ann.checkAccessibility();
  await checkFit(ann);
  await ann.press("Start watching");
  await ann.press("Pause");
  await ann.button("Resume").waitFor();
  assert.match(await ann.region("White").innerText(), /Easy/);
  assert.match(await ann.region("Black").innerText(), /Beginner/);

  const bo = await site.visitor();
  await bo.goto(ann.page.url());
  await bo.sees("Whoever set this game up controls its pace");
  assert.equal(await bo.button("Resume").count(), 0);

  const plies = (visitor) => visitor.page.locator("button.move").count();
  const paused = await plies(ann);
  for (const step of [1, 2]) {
    await ann.press("Step");
    for (const visitor of [ann, bo]) await becomes(() => plies(visitor), paused + step);
  }
  // At the first pace, five more moves would outlast the test's patience.
  await ann.field("0.5 s").click();
  await ann.press("Resume");
  await eventually(async () => assert.ok((await plies(bo)) >= paused + 7));
  await ann.checkAccessibility();
});

browserTest("unticking a side gives it to the visitor", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  await ann.goto("watch");
  await ann.field("The computer plays Black").uncheck();
  await ann.choose("0.5 s");
  await ann.press("Play as Black");
  await ann.hasMoves(/^\S+$/);
  await ann.hasStatus(/Your move/);
});

browserTest("the director ends a computer match, and is never its winner or loser", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  const match = (options) =>
    site.createRoom(ann, { exhibition: { white: { level: 5 }, black: { level: 1 } }, ...options });
  await ann.enter((await match({ fen: "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", paceMs: 1 })).name);
  await ann.hasStatus(/White won/);
  const { name } = await match({ paceMs: 10_000 });
  const badges = () => ann.page.locator(".list-row .badge").allTextContents();
  await ann.goto("games");
  await becomes(badges, ["In progress", "White won"]);
  assert.doesNotMatch(await ann.page.locator("main").innerText(), /You/);

  const bo = await site.visitor();
  await Promise.all([ann.enter(name), bo.enter(name)]);
  await ann.press("End match");
  await ann.confirm("End match");
  for (const visitor of [ann, bo]) await visitor.hasStatus(/Unfinished.*stopped before it was over/s);
  assert.equal(await bo.button("End match").count(), 0);
  await ann.button("New game").waitFor();
  await ann.goto("games");
  await becomes(badges, ["Unfinished", "White won"]);
});

browserTest("a cut by a mate says who mates and who is mated", async (site) => {
  const ann = await site.visitor();
  await ann.goto("think?fen=7k/p7/5K2/8/8/8/8/6Q1_w");
  await ann.page.locator(".think-algorithms .tile").last().click();
  // The last search's tree stays until this one's, whose last move is Qg6, has come.
  await ann.page.locator(".tree-branches > li:last-child .tree-node", { hasText: "Qg6" }).click();
  await ann.sees(/White is already sure of a mate that is as quick or quicker elsewhere \(#1\)/);
});
