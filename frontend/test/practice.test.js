import assert from "node:assert/strict";
import { checkFit, hasArrows } from "./learn-support.js";
import { boardRests, openPuzzle, playStep, solve } from "./practice-support.js";
import { becomes, browserTest } from "./support/index.js";
import { Visitor } from "./support/visitor.js";

const says = (visitor, pattern) =>
  becomes(() => visitor.region("Puzzle").getByRole("status").innerText(), pattern);

const focused = (visitor) =>
  visitor.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** From now on, notes each move that the board marks as the last, however briefly. */
function watchLastMoves(visitor) {
  return visitor.page.evaluate(() => {
    window.lastMoves = [];
    const board = document.querySelector("cg-board");
    new MutationObserver(() => {
      const marks = [...board.querySelectorAll(".last-move")].filter(({ style }) => style.display !== "none");
      const squares = String(marks.map((mark) => mark.cgKey).sort());
      if (squares !== window.lastMoves.at(-1)) window.lastMoves.push(squares);
    }).observe(board, { childList: true, subtree: true, attributes: true });
  });
}

const squaresOf = (uci) => String([uci.slice(0, 2), uci.slice(2, 4)].sort());

browserTest(
  "by keyboard, a puzzle answers a wrong move, hints in steps, and keeps its place",
  async (site) => {
    const [ann, coach] = await Promise.all([
      site.visitor({ name: "Ann" }),
      site.visitor({ name: "Coach", host: true }),
    ]);
    await site.api("host/settings", { token: coach.token, method: "PATCH", body: { engineHelp: false } });
    await ann.goto("puzzles?theme=mateIn2");
    await says(ann, /You play \w+\s+Give checkmate in 2 moves/);
    await ann.hears(/(White|Black) plays /);
    const { moves, legal, solution } = await openPuzzle(site, ann, "mateIn2");
    const [first, reply, last] = solution;

    const wrong = legal.find((move) => move.slice(0, 4) !== first.slice(0, 4));
    await watchLastMoves(ann);
    const answered = ann.page.waitForResponse("**/steps");
    await ann.type(wrong);
    const refutation = (await (await answered).json()).dealt.wrong.reply;
    await says(ann, /Not quite/);
    // A refutation that takes the last move back has the same marks.
    const shown = [...new Set([wrong, refutation?.uci, moves[0].uci].filter(Boolean).map(squaresOf))];
    await becomes(() => ann.page.evaluate((count) => window.lastMoves.slice(-count), shown.length), shown);

    for (const [button, hint] of [
      ["Hint", /Here is a hint/],
      ["Which piece?", new RegExp(`Move the \\w+ on ${first.slice(0, 2)}`)],
      ["Show the move", /Follow the blue arrow/],
    ]) {
      await boardRests(ann);
      await ann.button(button).press("Enter");
      await says(ann, hint);
    }
    await hasArrows(ann, `${first.slice(0, 2)},${first.slice(2, 4)},blue`);
    await ann.checkAccessibility();
    await checkFit(ann);

    const behind = new Visitor(await ann.context.newPage(), ann.home);
    await behind.goto("puzzles?theme=mateIn2");
    await says(behind, /Follow the blue arrow/);
    await playStep(ann, () => ann.type(first), reply);
    await ann.page.reload();
    await says(ann, /Right! Keep going\s+Give checkmate in one move/);
    await solve(ann, [last], (uci) => ann.type(uci));
    await ann.page.getByRole("img", { name: "1 star out of 3" }).waitFor();
    await becomes(() => focused(ann), "Next puzzle");
    await ann.page.keyboard.press("Enter");
    await says(ann, /You play/);
    await becomes(() => focused(ann), "Type a move");

    await behind.type(first);
    await behind.hears("another window");
    await says(behind, /You play/);
    const { puzzles } = await site.api(`players/${ann.id}/progress`, ann);
    assert.deepEqual([puzzles.tried, puzzles.solved, puzzles.stars], [1, 1, 1]);
  },
);
