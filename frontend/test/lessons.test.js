import assert from "node:assert/strict";
import { checkFit, hasArrows } from "./learn-support.js";
import { becomes, browserTest, phone } from "./support/index.js";

const says = (visitor, pattern) => becomes(() => visitor.region("Task").innerText(), pattern);
const hasScore = (visitor, stars) => visitor.region("Task").getByLabel(`${stars} of 3 stars`).waitFor();
const hasFocus = (visitor, name) =>
  becomes(
    () => visitor.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),
    name,
  );

/** Waits until the board takes a move, with so many made. */
async function isOpen(visitor, moves = 0) {
  await becomes(
    () => visitor.page.locator(".exercise.open .exercise-buttons > :first-child").textContent(),
    moves ? `Moves: ${moves}` : "",
  );
}

async function solve(visitor, moves) {
  for (const [i, uci] of moves.split(" ").entries()) {
    await isOpen(visitor, i);
    await visitor.move(uci);
  }
  await visitor.button("Next").waitFor();
}

browserTest("a child with no name does a lesson on a phone, and then keeps the stars", async (site) => {
  const ann = await site.visitor(phone);
  await ann.context.addInitScript(() => {
    const voices = [
      { lang: "en-US" },
      { lang: "en-AU", localService: true },
      { lang: "en-US", localService: true },
    ];
    window.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, voice }) =>
      Object.assign(window, { spoken: voice.localService && voice.lang === "en-US" && text });
  });
  await ann.goto();
  await ann.link("Learn chess").tap();
  await ann.link("Start").tap();
  await hasArrows(ann, "e2,e7,green");
  await ann.press("Read aloud");
  await becomes(() => ann.page.evaluate(() => window.spoken), /^This is the rook/);
  await ann.move("e2g4");
  await says(ann, /The rook goes in straight lines, and cannot jump/);
  await solve(ann, "e2e7");
  await hasScore(ann, 3);
  const { y, height } = await ann.button("Next").boundingBox();
  assert.ok(y + height <= phone.viewport.height);
  await checkFit(ann);
  await ann.checkAccessibility();

  await ann.press("Next");
  await solve(ann, "b2b3 b3b6 b6g6");
  await hasScore(ann, 2);
  await says(ann, /2 moves get three stars/);
  await ann.press("Start again");
  await solve(ann, "b2b6 b6g6");
  await hasScore(ann, 3);
  await ann.press("Next");
  await solve(ann, "a1a5 a5d5 d5d8 d8h8 h8h3");
  await ann.press("Next");
  await solve(ann, "c2e2 e2e7 e7c7");
  await ann.press("Next");
  await ann.sees("12 of 12 stars");
  await ann.link("Next: The bishop").tap();
  await says(ann, /The bishop goes diagonally/);

  await ann.goto("lessons");
  await ann.sees(/^4 of \d+ done/);
  await ann.checkAccessibility();
  await ann.press("Keep my stars");
  await ann.giveName("Ann");
  await ann.page.locator(".lesson-keeping").waitFor({ state: "detached" });
  const elsewhere = await site.visitor();
  await elsewhere.context.addCookies(await ann.context.cookies());
  await elsewhere.goto("lessons");
  await elsewhere.sees(/^\s*12 of \d+ stars/);

  // The next child starts from nothing, and is not given what a stranger did before they sign in.
  await ann.goto();
  await ann.press("Not you?");
  await ann.confirm("New player");
  await ann.button("Settings").waitFor();
  await ann.link("Learn chess").tap();
  await ann.link("Start").tap();
  await solve(ann, "e2e7");
  const bo = await site.visitor({ name: "Bo" });
  await ann.context.addCookies(await bo.context.cookies());
  await ann.goto("lessons");
  await ann.sees("1 exercise was done here before you signed in");
  await ann.press("No, not me");
  await ann.link("Start").waitFor();
  assert.equal((await site.api("lessons", { token: bo.token })).lessons[0].exercises[0].score, 0);
});

browserTest(
  "by keyboard, wrong moves are answered, and hints lead to a mate of the computer",
  async (site) => {
    const ann = await site.visitor({ name: "Ann" });
    await ann.goto("lessons/escape");
    await isOpen(ann);
    await ann.hears("On the board: black rook on e8, ");
    await ann.square("e1").focus();
    for (const key of ["Enter", "ArrowUp", "Enter"]) await ann.page.keyboard.press(key);
    await says(ann, /Your king would still be attacked/);
    await hasArrows(ann, "e8,e2,red");
    await hasFocus(ann, "Try again");
    await ann.page.keyboard.press("Enter");
    await hasFocus(ann, "e2, empty");
    await ann.hasPiece("e1", "white king");

    await ann.goto("lessons/stalemate#2");
    await isOpen(ann);
    await ann.type("Qg6");
    await says(ann, /Stalemate! Black is not in check and cannot move/);
    await becomes(() => ann.page.locator(".lesson-marks .barred").count(), 3);

    await ann.goto("lessons/twoRooks#2");
    await isOpen(ann);
    await ann.type("Rb6");
    await isOpen(ann, 1);
    await ann.page.reload();
    await isOpen(ann, 1);
    await ann.press("Hint");
    await says(ann, /Move your rook on a5.*One rook is the fence/s);
    await ann.press("Show me");
    await hasArrows(ann, "a5,a7,blue");
    await ann.type("Ra7");
    await isOpen(ann, 2);
    await ann.type("Rb8");
    await says(ann, /Checkmate! You beat the computer.*without help/s);
    await hasScore(ann, 2);

    await ann.page.evaluate(
      (id) => localStorage.setItem("chessroom.alwaysQueen", JSON.stringify({ [id]: true })),
      ann.id,
    );
    await ann.goto("lessons/promotion#3");
    await isOpen(ann);
    await ann.button("f8, empty, star").waitFor();
    await solve(ann, "f7f8n f8e6 e6g5");
    await hasScore(ann, 3);
  },
);
