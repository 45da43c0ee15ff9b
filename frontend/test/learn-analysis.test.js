import assert from "node:assert/strict";
import { analysed, bestLines, checkFit, download, hasArrows, hasVariations } from "./learn-support.js";
import { becomes, browserTest, eventually, phone } from "./support/index.js";

async function openBoard(site, { query = "", ...options } = {}) {
  const visitor = await site.visitor(options);
  await visitor.goto(`analysis${query}`);
  await analysed(visitor);
  return visitor;
}

const chances = (visitor) => visitor.page.locator(".eval-bar").getAttribute("aria-label");

browserTest("both sides move freely, with variations that a reload and a link keep", async (site) => {
  const ann = await openBoard(site);
  await becomes(() => bestLines(ann).count(), 3);
  const depth = async () => Number((await ann.page.getByText(/^Depth \d+$/).innerText()).slice(6));
  const first = await depth();
  await eventually(async () => assert.ok((await depth()) > first));
  assert.match(await chances(ann), /White’s winning chances: 5\d%/);

  await ann.drag("e2e4");
  await hasVariations(ann, "1. e4");
  await ann.move("e7e5");
  await hasVariations(ann, "1. e4 e5");
  await ann.page.keyboard.press("ArrowLeft");
  for (const move of ["c5", "Nf3"]) await ann.type(move);
  await hasVariations(ann, "1. e4 e5 (1… c5 2. Nf3)");
  await ann.sees(/Sicilian/);
  await ann.type("Ke6");
  await ann.sees("Ke6 is not a legal move here");

  await ann.page.waitForURL(/moves=e2e4\+c7c5\+g1f3$/);
  await ann.page.reload();
  await ann.hasPiece("f3", "white knight");
  await ann.press("1… pawn to c5");
  await ann.page.keyboard.press("ArrowUp");
  await ann.hasPiece("e5", "black pawn");
  await ann.page.keyboard.press("ArrowDown");
  await ann.press("Make main line");
  await hasVariations(ann, "1. e4 c5 (1… e5) 2. Nf3");
  await ann.field("Show the best lines").uncheck();
  await hasArrows(ann, "");
  await ann.checkAccessibility();

  await ann.press("Share");
  const fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
  assert.equal(await ann.field("This position as FEN").inputValue(), fen);
  assert.match(await download(ann, "Download"), /1\. e4 c5 \(1\.\.\. e5\) 2\. Nf3 \*/);
  const link = await ann.field("Link to this analysis").inputValue();
  await ann.press("Close");
  await ann.press("Delete from here");
  await ann.confirm("Delete");
  await hasVariations(ann, "1. e4 e5");
  await ann.page.reload();
  await hasVariations(ann, "1. e4 e5");

  await ann.goto(link);
  await hasVariations(ann, "1. e4 c5 (1… e5) 2. Nf3");
  assert.equal(await ann.field("FEN").inputValue(), fen);
});

browserTest(
  "each of the seven examples opens unsolved, and its best line does what it says",
  async (site) => {
    const ann = await openBoard(site);
    const examples = ann.page.getByRole("list", { name: "Examples" }).getByRole("link");
    const answers = [
      /^#1 1\. Q(g7|h1|h2)#/,
      /^#1 1\. Ra[12]#/,
      /^#1 1\. Ra5#/,
      /^\S+ 1… [RK]xf7/,
      /^#2 1\. (Rb5|Qb6|Qb8)/,
      /^#2 1\. (Kd[123]|K[ef][13]|Rfg2|Rg[678]) /,
      /^#−2 1… Nc6\+/,
    ];
    assert.equal(await examples.count(), answers.length);
    for (const [i, answer] of answers.entries()) {
      await examples.nth(i).click();
      await ann.sees("Try it yourself first");
      await hasArrows(ann, "");
      await ann.press("Show the answer");
      await becomes(() => bestLines(ann).first().textContent(), answer);
    }

    await examples.nth(2).click();
    await ann.press("Show the answer");
    await hasArrows(ann, "c5,a5,paleBlue");
    await bestLines(ann).first().click();
    await ann.sees("White wins by checkmate");
    assert.match(await chances(ann), /100%/);
    assert.ok(await ann.button("Play from here").isDisabled());
  },
);

browserTest("a position is set up on a phone, and played from against the computer", async (site) => {
  const ann = await openBoard(site, { name: "Ann", ...phone });
  await checkFit(ann);
  await ann.press("Edit position");
  await ann.press("Clear board");
  for (const [piece, square] of [
    ["White king", "e1"],
    ["White rook", "b3"],
    ["Black pawn", "a7"],
  ]) {
    await ann.choose(piece);
    await ann.tap(square);
  }
  await ann.sees(/black king is missing/);
  await ann.checkAccessibility();
  await checkFit(ann);

  await ann.choose("Black king");
  await ann.square("e8").press("Enter");
  await ann.choose("Move pieces");
  await ann.drag("b3h1");
  await ann.field("White O-O").check();
  await ann.choose("Black");
  await becomes(() => ann.field("FEN").inputValue(), "4k3/p7/8/8/8/8/8/4K2R b K - 0 1");
  await ann.press("Analyse");
  await analysed(ann);

  await ann.press("Play from here");
  await ann.press("Against the computer");
  await ann.press("Start game");
  await ann.hasStatus(/Your move/);
  await ann.move("a7a5");
  await ann.hasMoves(/^a5 \S+$/);
});

browserTest("a pasted FEN is checked, and can be played from against a friend", async (site) => {
  const ann = await openBoard(site, { name: "Ann" });
  await ann.field("FEN").fill("4k3/8/8/8/8/8/8/P3K3 w");
  await ann.press("Load");
  await ann.sees(/pawn.*a1|pawn.*rank/);
  await ann.field("FEN").fill("4k3/1P6/8/8/8/8/7P/4K3 w");
  await ann.page.keyboard.press("Enter");
  await ann.hasPiece("b7", "white pawn");
  await analysed(ann);
  await ann.move("b7b8n");
  await hasVariations(ann, "1. b8=N");

  await ann.press("Play from here");
  await ann.press("Against a friend");
  await ann.press("Create room");
  await ann.hasStatus(/Waiting/);
  await ann.hasPiece("b8", "white knight");
});

browserTest(
  "a Chess960 link castles by its own rules under a base path, and a bad link says what is wrong",
  async (site) => {
    const ann = await openBoard(site, { query: "?variant=chess960&fen=1k6/8/8/8/8/8/8/5KR1_w_K_-" });
    await ann.move("f1g1");
    await hasVariations(ann, "1. O-O");
    await ann.page.waitForURL(/\/club\/analysis\?.*moves=f1g1/);

    await ann.goto("analysis?moves=e4+e4");
    await ann.sees("This position did not open");
    await ann.link("Start from the usual position").click();
    await ann.hasPiece("e2", "white pawn");
  },
  { basePath: "/club" },
);

browserTest(
  "the editor ticks castling that a FEN gives by the rook's file, and Back undoes Clear",
  async (site) => {
    const fen = "rr2k2r/8/8/8/8/8/8/R3K1RR w GAb - 0 1";
    const ann = await openBoard(site, { query: `?variant=chess960&fen=${fen}` });
    await ann.press("Edit position");
    const rights = ["White O-O", "White O-O-O", "Black O-O", "Black O-O-O"];
    const ticked = async () => (await Promise.all(rights.map((name) => ann.field(name).isChecked()))).join();
    await becomes(ticked, "true,true,false,true");
    await ann.field("White O-O").uncheck();
    const edited = "rr2k2r/8/8/8/8/8/8/R3K1RR w Qb - 0 1";
    await becomes(() => ann.field("FEN").inputValue(), edited);

    await ann.press("Clear board");
    await ann.hasPiece("e1", null);
    await ann.back();
    await becomes(() => ann.field("FEN").inputValue(), edited);
    await ann.page.reload();
    await becomes(() => ann.field("FEN").inputValue(), edited);
    await ann.field("Chess960 rules").uncheck();
    await ann.sees(/will be left out/);
    await ann.press("Analyse");
    await ann.page.waitForURL(/R3K1RR\+w\+Q\+-\+0\+1$/);
  },
);

browserTest(
  "a FEN whose castling only fits Chess960 opens by those rules, loaded or linked",
  async (site) => {
    const fen = "1k6/p7/8/8/8/8/8/5KR1 w G - 0 1";
    const ann = await openBoard(site);
    await ann.field("FEN").fill(fen);
    for (const open of [() => ann.press("Load"), () => ann.goto(`analysis?fen=${fen}`)]) {
      await open();
      await ann.page.waitForURL(/5KR1\+w\+K.*variant=chess960$/);
      await ann.type("O-O");
      await hasVariations(ann, "1. O-O");
    }
  },
);
