import assert from "node:assert/strict";
import { checkFit, download, hasArrows } from "./learn-support.js";
import { boardRests, openPuzzle, solve } from "./practice-support.js";
import { becomes, browserTest, phone, play } from "./support/index.js";

const shows = (visitor, region, pattern) => becomes(() => visitor.region(region).innerText(), pattern);

async function showsAllOfIt(visitor) {
  await shows(visitor, "Lessons", /\b1 of \d+ exercises done/);
  await shows(visitor, "Puzzles", /Solved\s+1\s+Stars\s+6\b/);
  await shows(visitor, "Own mistakes", /1 of 1 mistake mended/);
  await shows(visitor, "From the coach", /1 of 1 puzzle solved/);
  await shows(visitor, "Games", /Won\s+1\b.*Ms Park against Ann/s);
}

async function doALesson(ann) {
  await ann.goto("lessons/rook");
  await ann.page.locator(".exercise.open").waitFor();
  await ann.move("e2e7");
  await ann.button("Next").waitFor();
  await ann.goto("lessons");
  await ann.press("Keep my stars");
  await ann.giveName("Ann");
  await ann.page.locator(".lesson-keeping").waitFor({ state: "detached" });
}

async function solveAPuzzle(site, ann) {
  await ann.goto();
  await ann.link("Puzzles").click();
  await boardRests(ann);
  await checkFit(ann);
  await solve(ann, (await openPuzzle(site, ann)).solution);
  await ann.page.getByRole("img", { name: "3 stars out of 3" }).waitFor();
}

/** She misses a mate in one, which any engine sees. It is her opponent who asks for the review. */
async function mendAMistake(site, ann, coach) {
  const { name } = await site.createRoom(coach);
  await Promise.all([coach.enter(name), ann.enter(name)]);
  await ann.press("Play");
  await play(coach, ann, "f2f3 e7e5 g2g4 d7d6");
  await coach.press("Resign");
  await coach.confirm("Resign");
  await coach.link("Review").click();
  await coach.page.getByRole("slider", { name: "Winning chances" }).waitFor();

  await ann.goto("puzzles?mistakes");
  await shows(ann, "Puzzle", /From your game against Ms Park.*You played 2… d6/s);
  await hasArrows(ann, "d7,d6,red");
  await solve(ann, ["d8h4"]);
  await ann.sees("You have mended this mistake");
  const { y, height } = await ann.button("Next puzzle").boundingBox();
  assert.ok(y + height <= phone.viewport.height, "the way on is on the screen with the board");
  await ann.checkAccessibility();
  await ann.press("Next puzzle");
  await ann.sees("Nothing to mend now");
}

async function solveTheCoachsSet(site, ann, { token }) {
  const body = { fen: "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", moves: ["a1a8"] };
  const { set } = await site.api("host/sets?from=position&name=Back+rank", { token, body });
  // She is away when it is sent. A page that was open would be taken there, if its socket was ready.
  await ann.goto("about:blank");
  await site.api(`host/sets/${set.id}/sent`, { token, method: "PUT" });
  await ann.goto();
  await ann.page.locator(`.home-learning a[href="sets/${set.id}"]`).click();
  await solve(ann, body.moves);
}

browserTest(
  "a new player does a lesson, a puzzle, their own mistake and a coach's set, and finds it all on another device",
  async (site) => {
    const [ann, coach] = await Promise.all([
      site.visitor(phone),
      site.visitor({ name: "Ms Park", host: true }),
    ]);
    await doALesson(ann);
    ann.token = (await ann.context.cookies()).find(({ httpOnly }) => httpOnly).value;
    await solveAPuzzle(site, ann);
    await mendAMistake(site, ann, coach);
    await solveTheCoachsSet(site, ann, coach);
    const { player } = await site.api("me", ann);
    const { card } = await site.api(`host/members/${player.id}`, { token: coach.token, method: "PUT" });

    await site.server.stop();
    await site.server.start();
    const tablet = await site.visitor(phone);
    await tablet.goto();
    await tablet.press("I have a card or code");
    await tablet.field("Card or code").fill(card);
    await tablet.press("Sign in");
    await tablet.sees("Playing as Ann");
    await tablet.goto("learn");
    await tablet.page.getByRole("link", { name: "Your progress" }).click();
    await showsAllOfIt(tablet);
    await tablet.checkAccessibility();
    await checkFit(tablet);

    await coach.goto("host/members");
    assert.match(
      await download(coach, "Everyone’s progress (CSV)"),
      / Ann,,1,1,0,0,[\d-]+,1,\d+,\d+,1,1,1,6,/,
    );
    await coach.press("Ann");
    await coach.link("Progress").click();
    await coach.sees("Progress of Ann");
    await showsAllOfIt(coach);
  },
  {},
);
