import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.js";

const { featOf, turningPoint } = await importSource("review/story.ts");

/** A review from White's winning chances after each ply. */
function reviewOf(wins, extras = {}) {
  const moves = wins.map((win, i) => {
    const drop = Math.max(0, ((wins[i - 1] ?? 50) - win) * (i % 2 ? -1 : 1));
    const mark = drop >= 15 ? "blunder" : drop >= 5 ? "inaccuracy" : undefined;
    return { color: i % 2 ? "black" : "white", san: "a3", win, drop, mark, ...extras[i + 1] };
  });
  return { win: 50, moves };
}

test("the turning point is the mistake that was never made good", () => {
  assert.equal(
    turningPoint(reviewOf([5, 50, 50, 50, 25, 25, 15, 15])),
    5,
    "not a greater one that was forgiven",
  );
  assert.equal(turningPoint(reviewOf([50, 95, 10, 10])), 3, "not the winner's");
  assert.equal(turningPoint(reviewOf([50, 70, 70, 100])), 4, "the loser's worst on the way down");
  assert.equal(turningPoint(reviewOf([30, 55, 50, 50])), 2, "the worst, in a game that ended level");
  assert.equal(turningPoint(reviewOf([50, 50])), undefined);
});

test("praise is for the best thing that is true", () => {
  const said = (review, color = "white") => {
    const feat = featOf(review, color);
    return feat && [feat.kind, feat.ply, feat.count].filter(Boolean).join(" ");
  };
  assert.equal(said(reviewOf([50, 100, 100], { 3: { san: "Qf7#" } })), "mate 3");
  assert.equal(said(reviewOf([50, 80, 80])), "punished 3");
  assert.equal(said(reviewOf([50, 80, 50])), "sound 1", "a chance that was missed");
  assert.equal(said(reviewOf(Array(12).fill(50)), "black"), "steady 2 6");
  assert.equal(
    said(reviewOf([50, 50, ...Array(14).fill(2)], { 1: { best: true } })),
    "best 1",
    "not a run when lost",
  );
  assert.equal(said(reviewOf([46, 46, 0, 0])), undefined, "not a weak move that just escaped a mark");
});
