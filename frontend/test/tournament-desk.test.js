// What an organiser can do to a round, and how its players are led to their boards.

import assert from "node:assert/strict";
import { becomes, browserTest, phone } from "./support/index.js";
import { createTournament, openBoard, previewed, standings, tapResult } from "./support/tournament.js";

const swiss = { format: "swiss", rounds: 2 };
const visitors = (site, ...names) => Promise.all(names.map((name) => site.visitor({ name })));
const pathOf = (visitor) => decodeURIComponent(new URL(visitor.page.url()).pathname.slice(1));

/** Who meets whom in the preview, whatever their colours. */
const meetings = async (coach) =>
  (await previewed(coach))
    .map((board) => board.replace(/^\d+ | Real board/g, ""))
    .map((board) => (/bye/i.test(board) ? board : board.split(" ").sort().join(" ")))
    .sort();

const pick = (coach, name) => coach.page.locator(".preview-boards button", { hasText: name }).click();

browserTest(
  "a preview is rearranged, and a second organiser's closes when the round starts",
  async (site) => {
    const coach = await site.visitor({ name: "Coach" });
    const helper = await site.visitor({ name: "Helper", host: true, ...phone });
    const cup = await createTournament(site, coach, swiss, ["Ann", "Bo", "Cy", "Dee"]);
    for (const organiser of [coach, helper]) {
      await organiser.goto(cup.path);
      await organiser.press("Pair round 1");
      await becomes(() => meetings(organiser), ["Ann Cy", "Bo Dee"]);
    }
    await pick(coach, "Cy");
    await pick(coach, "Bo");
    await becomes(() => meetings(coach), ["Ann Bo", "Cy Dee"]);
    await coach.press("Undo the swap");
    await becomes(() => meetings(coach), ["Ann Cy", "Bo Dee"]);

    await pick(coach, "Ann");
    await coach.press("Keep these two apart");
    await becomes(() => meetings(helper), ["Ann Dee", "Bo Cy"]);
    await becomes(() => meetings(coach), ["Ann Dee", "Bo Cy"]);
    await pick(coach, "Bo");
    await coach.press("Give a ½-point bye");
    await becomes(() => meetings(coach), ["Ann Dee", "Bo Half-point bye", "Cy Bye"]);

    await coach.button("Start round 1").dblclick();
    await helper.page.getByRole("dialog").waitFor({ state: "detached" });
    await helper.sees("1 result still to come");
    assert.equal((await cup.read()).rounds.length, 1);
  },
);

browserTest("a board is given time, restarted, and moved to a real set", async (site) => {
  const [coach, ann, bo] = await visitors(site, "Coach", "Ann", "Bo");
  const cup = await createTournament(site, coach, swiss, [ann, bo]);
  await Promise.all([coach.goto(cup.path), ann.goto()]);
  await ann.region("Tournaments").getByText("Autumn cup").waitFor();
  await cup.change("PUT", "/rounds/1");
  await ann.sees("Round 1, board 1");
  const firstRoom = pathOf(ann);

  await openBoard(coach, "Ann");
  await coach.press("Wait 5 minutes more for a first move");
  await ann.hasStatus(/10 minutes/);

  await openBoard(coach, "Ann");
  await coach.press("Restart this board");
  await coach.confirm("Start a new game");
  await becomes(() => pathOf(ann) !== firstRoom && pathOf(ann).startsWith("room/"), true);

  await openBoard(coach, "Ann");
  await coach.press("Move to a real board");
  await coach.confirm("Move it");
  await ann.region("Your tournament").getByText("Go to real board 1").waitFor();
  await bo.goto("games");
  await bo.sees(/Go to real board 1: you have (White|Black) against/);
});

browserTest("a round starts by itself after a pause, unless the organiser stops that", async (site) => {
  const coach = await site.visitor({ name: "Coach" });
  const cup = await createTournament(site, coach, { format: "ladder", pauseMs: 1000 }, ["Ann", "Bo"]);
  await cup.change("PUT", "/rounds/1");
  await coach.goto(cup.path);
  await tapResult(coach, "Ann won");
  await coach.page.getByRole("heading", { name: "Round 2", exact: true }).waitFor();
  await cup.change("PATCH", "", { pauseMs: 300_000 });
  await tapResult(coach, "Ann won");
  await coach.sees("Next round in");
  await coach.press("Start rounds by hand");
  await coach.page.getByRole("timer").waitFor({ state: "detached" });
  await coach.button("Pair round 3").waitFor();
});

browserTest("nobody is led out of a game or away from their typing, and Back is no trap", async (site) => {
  const { white: ann, room } = await site.game();
  const [coach, cy] = await visitors(site, "Coach", "Cy");
  const cup = await createTournament(site, coach, swiss, [ann, cy]);
  await cy.goto("import");
  await cy.field("Or paste PGN").fill("1. e4");
  await cup.change("PUT", "/rounds/1");
  await Promise.all([ann, cy].map((player) => player.link("Go to game").waitFor()));
  assert.deepEqual([pathOf(ann), pathOf(cy)], [`room/${room}`, "import"]);

  await cy.field("Or paste PGN").fill("");
  await cy.sees("Round 1, board 1");
  await cy.back();
  await cy.link("Play").click();
  await cy.page.reload();
  await cy.region("Your games in progress").waitFor();
  await ann.press("Abort");
  await ann.confirm("Abort");
  await ann.sees("Round 1, board 1");
  assert.equal(pathOf(cy), "");
});

browserTest(
  "the computer in an odd seat gives no hint, and its opponent may stay afterwards",
  async (site) => {
    const [coach, ann] = await visitors(site, "Coach", "Ann");
    const cup = await createTournament(site, coach, { ...swiss, computerLevel: 1 }, [ann, "Bo", "Cy"]);
    await ann.goto(cup.path);
    await ann.sees("You are in!");
    const { boards } = await cup.change("POST", "/rounds/1/preview");
    const { white, black, board } = boards.find(({ white, black }) => white.computer || black.computer);
    const { id } = white.computer ? black : white;
    await cup.change("PUT", "/rounds/1", { swaps: id === ann.id ? [] : [[id, ann.id]] });
    await ann.sees(`Round 1, board ${board}`);
    await ann.hasStatus(/Your move/);
    assert.equal(await ann.page.getByRole("button", { name: /hint|takeback/i }).count(), 0);
    await ann.press("Resign");
    await ann.confirm("Resign");
    await ann.press("Stay");
    await ann.sees(`Round 1, board ${board}`);
    await ann.link("Standings").click();
    await ann.sees(/You are \d\w\w, with 0 points/);
  },
);

browserTest("in a crowd, a player with a bye is told so, and can see everyone", async (site) => {
  const [coach, zoe] = await visitors(site, "Coach", "Zoe");
  const cup = await createTournament(site, coach, swiss, [zoe]);
  await cup.change("POST", "/players", { names: Array.from({ length: 44 }, (_, i) => `Player ${i + 10}`) });
  await cup.change("PUT", "/rounds/1");
  await zoe.goto("games");
  await zoe.sees("you have no game in round 1");
  await zoe.link("Open").click();
  await zoe.sees("You have a bye");
  await becomes(async () => (await standings(zoe)).length, 10);
  await zoe.press("Show all 45 players");
  await becomes(async () => (await standings(zoe)).length, 45);

  await coach.goto(cup.path);
  await tapResult(coach, "Player 31 won");
  await becomes(async () => (await standings(zoe)).slice(0, 2).join(), /Player 31 1/);
});
