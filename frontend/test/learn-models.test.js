import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.js";

const tree = await importSource("analysis/tree.ts");
const editor = await importSource("analysis/setup.ts");
const notation = await importSource("learn/notation.ts");
const { searchOf } = await importSource("import/search.ts");
const { cutoffText } = await importSource("think/explain.ts");

const move = (uci, more) => ({ uci, san: uci, fen: `after ${uci}`, check: false, ...more });
const ucis = (moves) => moves.map(({ uci }) => uci).join(" ");

const annotated = () => ({
  tags: [{ name: "White", value: "Ann" }],
  result: "*",
  variant: "standard",
  initialFen: "start",
  comments: ["A lesson"],
  moves: [
    move("e2e4", { nags: [1], variations: [[move("d2d4", { before: ["Or"] })], [move("c2c4")]] }),
    move("e7e5", { variations: [[move("c7c5"), move("g1f3", { variations: [[move("c2c3")]] })]] }),
    move("g1f3", { comments: ["[%clk 0:03:00]"] }),
  ],
});

test("a game with comments and nested variations comes back from the tree unchanged", () => {
  assert.deepEqual(tree.toPgn(tree.fromPgn(annotated())), annotated());
});

test("a known move is followed, and a new one becomes the last variation", () => {
  const { root } = tree.fromPgn(annotated());
  assert.equal(tree.addMove(root, move("d2d4")), root.children[1]);
  tree.addMove(root, move("g1f3"));
  assert.equal(ucis(root.children), "e2e4 d2d4 c2c4 g1f3");
});

test("making a nested variation the main line promotes it at every fork, and loses nothing", () => {
  const { root } = tree.fromPgn(annotated());
  const e4 = root.children[0];
  const c3 = e4.children[1].children[1];
  assert.equal(tree.isMainLine(c3), false);
  tree.makeMainLine(c3);
  assert.equal(ucis(tree.lineFrom(root.children[0])), "e2e4 c7c5 c2c3");
  assert.equal(ucis(tree.lineFrom(e4.children[1])), "e7e5 g1f3");
  assert.equal(ucis(c3.parent.children), "c2c3 g1f3");
});

test("deleting a main-line move lets its first variation take over", () => {
  const game = tree.fromPgn(annotated());
  tree.detach(game.root.children[0].children[0]);
  assert.equal(ucis(tree.toPgn(game).moves), "e2e4 c7c5 g1f3");
});

test("the editor keeps a FEN whole until it is changed, and then forgets en passant", () => {
  const fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 20";
  const setup = editor.readSetup(fen);
  assert.equal(editor.writeSetup(setup), fen);
  assert.equal(editor.writeSetup(editor.place(setup, "d5", "Q")), "r3k2r/8/8/3QP3/8/8/8/R3K2R w Kq - 0 1");
  assert.equal(editor.place(setup, "d5", "p").pieces.d5, undefined);
  assert.equal(editor.allowCastling(setup, "Q", true).castling, "KQq");
  assert.equal(editor.allowCastling(setup, "K", false).castling, "q");
});

test("the editor draws what it can of a half-typed FEN", () => {
  assert.equal(editor.writeSetup(editor.readSetup(" 4k3/?x_b")), "4k3/8/8/8/8/8/8/8 b - - 0 1");
  assert.equal(editor.writeSetup(editor.readSetup("")), "8/8/8/8/8/8/8/8 w - - 0 1");
});

test("scores are written from White's side, in figures and in words", () => {
  const cases = [
    [{ cp: 0 }, "white", "0.00", "About equal"],
    [{ cp: 55 }, "black", "+0.55", "White has the edge"],
    [{ cp: -420 }, "white", "−4.20", "Black is winning"],
    [{ mate: -2 }, "white", "#−2", "Black mates in 2"],
    [{ mate: 0 }, "black", "#", "White has given checkmate"],
  ];
  for (const [score, turn, text, words] of cases) {
    assert.deepEqual([notation.scoreText(score), notation.scoreWords(score, turn)], [text, words]);
  }
  assert.equal(notation.scoreText({ cp: -4 }, 1), "0.0");
});

test("a line that Black begins is numbered from its own position", () => {
  const line = [
    { san: "Nf6", fen: "- w - - 0 24" },
    { san: "Qe2", fen: "- b - - 0 24" },
    { san: "O-O", fen: "- w - - 0 25" },
  ];
  assert.deepEqual(notation.lineParts(line), ["23… Nf6", "24. Qe2", "O-O"]);
});

test("commands in comments and placeholders in tags are not shown", () => {
  assert.equal(notation.commentText(["[%eval 0.2] Solid. [%clk 0:01:00]", "[%csl Ga4]"]), "Solid.");
  const details = (event, date) =>
    notation.gameDetails([
      { name: "Event", value: event },
      { name: "Date", value: date },
    ]);
  assert.equal(details("?", "????.??.??"), "");
  assert.equal(details("Paris", "1858.??.??"), "Paris · 1858");
});

test("the search of imported games minds neither accents nor the kind of dash", () => {
  const games = [
    ["Réti, Richard", "O’Kelly", "1-0"],
    ["Wojtaszek, Radosław", "Vachier-Lagrave", "1/2-1/2"],
    ["Фёдоров", "Weiß", "0-1", "2021.03.10"],
  ].map((values, number) => ({ number, tags: values.map((value) => ({ value })) }));
  const find = searchOf(games, () => "");
  for (const [search, numbers] of Object.entries({
    "RETI – o'kelly": [0],
    "Re\u0301ti—okelly": [0],
    "radoslaw,\u00a0vachier lagrave": [1],
    "федоров weiss": [2],
    "1–0": [0],
    "½-½": [1],
    2021.03: [2],
    "–": [0, 1, 2],
    "reti weiss": [],
  })) {
    assert.deepEqual(
      find(search).map(({ number }) => number),
      numbers,
      search,
    );
  }
});

test("being mated is never worded as something that a side gets", () => {
  const text = (turn, gets, assured) =>
    cutoffText({ turn, cutoffBy: { san: "Kg8", skipped: 2, gets, assured } });
  assert.match(
    text("black", { mate: 2 }, { mate: 1 }),
    /^With Kg8, Black holds out, but is mated in the end \(#2\)\. White is already sure of a mate/,
  );
  assert.match(
    text("black", { mate: -1 }, { mate: -2 }),
    /^With Kg8, Black gives mate \(#−1\)\. White can already put off being mated/,
  );
  assert.match(
    text("white", { cp: 50 }, { cp: 20 }),
    /White can get \+0\.50\. Black is already sure of \+0\.20/,
  );
});
