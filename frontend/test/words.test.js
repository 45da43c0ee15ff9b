import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isOpeningKey, readCatalogue } from "../scripts/build/catalogue.js";
import { importSource } from "./support/source.js";

const { clockText, levelOptions, resultHeadline, resultText, spokenMove } =
  await importSource("game/words.ts");
const { waitText } = await importSource("words/format.ts");
const { capturedBy, materialLead } = await importSource("board/position.ts");

test("every ending is explained, and names the right side", () => {
  for (const [reason, winner, headline, text] of [
    ["checkmate", "white", "You won", /^White wins by checkmate: Black’s king/],
    ["resignation", "black", "You lost", /^Black wins: White resigned/],
    ["resignation", null, "Draw", /^Draw: a player resigned, but the other had no way left to checkmate/],
    ["forfeit", "black", "You lost", /^Black wins by forfeit: White did not come/],
    ["timeout", "white", "You won", /^White wins: Black ran out of time/],
    ["timeout", null, "Draw", /^Draw: Black ran out of time, but White has too few pieces/],
    ["abandoned", "white", "You won", /^White wins: Black left/],
    ["abandoned", null, "Draw", /^Draw: a player left/],
    ["stalemate", null, "Draw", /^Draw by stalemate: Black has no legal move and is not in check$/],
    ["insufficient", null, "Draw", /neither side has enough pieces/],
    ["threefold", null, "Draw", /three times/],
    ["fifty", null, "Draw", /fifty moves each/],
    ["agreement", null, "Draw", /agreed/],
    ["length", null, "Draw", /1,000 moves/],
    ["aborted", null, "Aborted", /does not count/],
    ["unfinished", null, "Unfinished", /does not count/],
  ]) {
    assert.equal(resultHeadline({ winner, reason }, "white"), headline);
    assert.match(resultText({ winner, reason }, "black"), text);
  }
});

test("the English names of the levels are the server's", async () => {
  const { levelNames } = await importSource("api/wire.ts");
  assert.deepEqual(
    levelOptions().map(({ label }) => label),
    levelNames,
  );
});

test("the catalogue has every family of openings that the server names, and no other", async () => {
  const { familyKey } = await importSource("game/opening.ts");
  const list = readFileSync(new URL("../../ai/internal/book/names.tsv", import.meta.url), "utf8");
  const keys = [...list.matchAll(/^[A-E]\d\d\t(.*?)\t/gm)].map(([, name]) => familyKey(name));
  assert.deepEqual([...new Set(keys)].sort(), Object.keys(readCatalogue("en")).filter(isOpeningKey));
});

test("moves are spoken in words", () => {
  assert.deepEqual(["e4", "Nbd7", "R1xa3+", "exd8=N#", "O-O", "O-O-O+"].map(spokenMove), [
    "pawn to e4",
    "knight b to d7",
    "rook 1 takes a3, check",
    "pawn e takes d8 promotes to knight, checkmate",
    "castles kingside",
    "castles queenside, check",
  ]);
});

test("a clock shows tenths under ten seconds, and never less than nothing", () => {
  const faces = [-50, 99, 9999, 10_000, 59_999, 600_000, 3_661_000].map(clockText);
  assert.deepEqual(faces, ["0:00.0", "0:00.0", "0:09.9", "0:10", "0:59", "10:00", "1:01:01"]);
});

test("a wait is rounded up in a fitting unit", () => {
  const waits = [1, 60_000, 299_000, 7 * 86_400_000 - 1].map(waitText);
  assert.deepEqual(waits, ["1 second", "60 seconds", "5 minutes", "7 days"]);
});

test("a promoted pawn counts towards the lead, and is not shown as captured", () => {
  const start = "1r5k/P7/8/8/8/8/8/K7 w - - 0 1";
  const moves = [{ san: "axb8=Q+", fen: "1Q5k/8/8/8/8/8/8/K7 b - - 0 1" }];
  assert.deepEqual(capturedBy("white", start, moves), ["rook"]);
  assert.deepEqual(capturedBy("black", start, moves), []);
  assert.equal(materialLead(moves[0].fen, "white"), 9);
});

test("a name in one direction is kept apart from a sentence in the other", async () => {
  const says = async (language, name) =>
    (await importSource("words/say.ts", language)).t("room.chatSays", { name, text: "5+3" });
  assert.equal(await says("en", "Ann"), "Ann says: 5+3");
  assert.equal(await says("en", "ليلى"), "\u2068ليلى\u2069 says: 5+3");
  assert.match(await says("ar", "Ann!"), /\u2068Ann!\u2069.*\u20685\+3\u2069/);
});

test("numbers and plurals are the language's, in the digits of the board", async () => {
  const formatIn = (language) => importSource("words/format.ts", language);
  assert.equal((await formatIn("de")).numberText(12345.5), "12.345,5");
  assert.deepEqual([1000, 2000, 5000].map((await formatIn("ru")).waitText), [
    "1 секунда",
    "2 секунды",
    "5 секунд",
  ]);
  assert.match((await formatIn("ar")).percentText(42), /42/);
});

test("the items of a list can be told apart", async () => {
  const listIn = async (language) =>
    (await importSource("words/format.ts", language)).listText(["A", "B", "C"]);
  assert.deepEqual(await Promise.all(["en", "ru", "zh"].map(listIn)), ["A, B, C", "A, B, C", "A、B、C"]);
});

test("Arabic that is made of other text still runs right to left", async () => {
  const { factsText, sentences, withFullStop } = await importSource("words/format.ts", "ar");
  for (const text of [factsText("Ann", "5+3"), withFullStop("دورك"), sentences("أ.", "ب.")])
    assert.match(text, /^\u200f/);
});

test("a lesson is read by the device's own voice for the language, and never in Cantonese for Mandarin", async () => {
  const voiceIn = async (language, ...tags) =>
    (await importSource("lessons/voice.ts", language)).voiceAmong([
      { lang: language, localService: false },
      ...tags.map((lang) => ({ lang, localService: true })),
    ])?.lang;
  assert.equal(await voiceIn("zh", "zh-HK", "zh-TW", "zh-CN"), "zh-CN");
  assert.equal(await voiceIn("zh", "zh_HK_#Hant", "zh_CN_#Hans"), "zh_CN_#Hans");
  assert.equal(await voiceIn("pt", "", "en-US", "pt-PT"), "pt-PT");
  assert.equal(await voiceIn("ar", "arn-CL", "en-US"), undefined);
});
