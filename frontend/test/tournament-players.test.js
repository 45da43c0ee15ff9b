// How players come into a tournament, sit out, leave and come back.

import assert from "node:assert/strict";
import { becomes, browserTest, phone } from "./support/index.js";
import { createTournament, previewed, standings, tapResult } from "./support/tournament.js";

const swiss = { format: "swiss", rounds: 4 };

browserTest(
  "an invitation and the wall's QR code carry the access code",
  async (site) => {
    const [coach, ann, bo] = await Promise.all([
      site.visitor({ name: "Coach", host: true }),
      site.visitor(phone),
      site.visitor(phone),
    ]);
    const cup = await createTournament(site, coach, swiss);
    await coach.goto(cup.path);
    await ann.goto(await coach.field("Link").inputValue());
    await ann.field("Your name").waitFor();
    await ann.giveName("Ann");
    await ann.button("Join the tournament").waitFor();
    await ann.button("Join the tournament").dblclick();
    await ann.sees("You are in!");
    assert.equal(await ann.page.getByRole("dialog").count(), 0, "the second tap does not press Leave");
    await ann.page.reload();
    await ann.sees("You are in!");
    assert.equal(ann.page.url(), ann.home + cup.path);

    const [wall] = await Promise.all([coach.context.waitForEvent("page"), coach.link("Wall").click()]);
    await bo.goto(await wall.locator(".wall-invitation").getAttribute("data-link"));
    await bo.giveName("Bo");
    await bo.press("Join the tournament");
    await wall.getByText("Bo", { exact: true }).waitFor();
    await cup.change("PUT", "/rounds/1");
    await Promise.all([ann, bo].map((player) => player.sees("Round 1, board 1")));
    await ann.page.reload();
    await ann.sees("Round 1, board 1");
    await ann.back();
    await ann.link("Go to your board").waitFor();
  },
  { flags: ["--rate-limit=false", "--access-code", "rook & roll"] },
);

browserTest("a player's dialog gives byes, for any missed round too, and keeps two apart", async (site) => {
  const [coach, eve] = await Promise.all([
    site.visitor({ name: "Coach" }),
    site.visitor({ name: "Eve", ...phone }),
  ]);
  const cup = await createTournament(site, coach, swiss, ["Ann", "Bo", "Cy", "Dee"]);
  for (const round of [1, 2]) {
    await cup.change("PUT", `/rounds/${round}`);
    for (const board of [1, 2]) await cup.change("PUT", `/rounds/${round}/boards/${board}`, { result: "--" });
  }
  await eve.goto(cup.path);
  await eve.press("Join the tournament");
  await coach.goto(cup.path);
  await coach.press("Who is here?");
  await coach.press("Options for Eve");
  const points = async () => (await standings(eve)).find((line) => line.includes("Eve"))?.split(" ")[2];
  const chosen = (label) => coach.field(label).locator("option:checked").textContent();
  async function give(round, bye) {
    await coach.field(`Bye in round ${round}`).selectOption(bye);
    await becomes(() => chosen(`Bye in round ${round}`), bye);
  }
  await give(1, "Half-point bye");
  await becomes(points, "½");
  await give(2, "Full-point bye");
  await becomes(points, "1½");
  await give(2, "None: missed the round");
  await becomes(points, "½");
  await give(3, "Half-point bye");
  await eve.sees("You have a bye in the next round, which counts as a draw");
  await coach.press("Close");

  await coach.press("Options for Ann");
  for (const name of ["Bo", "Cy", "Dee"]) {
    await coach.field("Keep apart from").selectOption(name);
    await coach.sees(`Will not meet ${name}`);
  }
  await coach.press("Let them meet Dee again");
  await coach.button("Let them meet Dee again").waitFor({ state: "detached" });
  await coach.press("Close");
  await coach.press("Pair round 3");
  await becomes(async () => (await previewed(coach)).join(), /(Ann Dee|Dee Ann).*Eve Half-point bye/);
});

browserTest("whoever has withdrawn is brought back, and never as a second person", async (site) => {
  const [coach, helper, cy] = await Promise.all([
    site.visitor({ name: "Coach" }),
    site.visitor({ name: "Helper", host: true, ...phone }),
    site.visitor({ name: "Cy", ...phone }),
  ]);
  const cup = await createTournament(site, coach, swiss, ["Ann", "Bo", cy]);
  await cup.change("PATCH", `/players/${cy.id}`, { noDevice: true });
  const { players } = await cup.change("PUT", "/rounds/1");
  for (const { id } of players) await cup.change("DELETE", `/players/${id}`);
  for (const organiser of [coach, helper]) {
    await organiser.goto(cup.path);
    await organiser.choose("Players");
  }
  await coach.press("Bring Ann back");
  await coach.button("Options for Ann").waitFor();
  assert.equal(await coach.button("Bring Cy back").count(), 0, "only a host may enter a player by id");
  await cy.goto(cup.path);
  await cy.button("Join again").waitFor();
  await helper.press("Bring Cy back");
  await cy.button("Leave").waitFor();
  const left = (await cup.read()).players.map(({ name, withdrawn = false }) => `${name} ${withdrawn}`);
  assert.deepEqual(left, ["Ann false", "Bo true", "Cy false"]);
});

browserTest("a break from an arena is asked for at the board", async (site) => {
  const [coach, ann, bo] = await Promise.all([
    site.visitor({ name: "Coach" }),
    site.visitor({ name: "Ann", ...phone }),
    site.visitor({ name: "Bo" }),
  ]);
  const settings = { format: "arena", durationMs: 600_000, noShowMs: 600_000 };
  const arena = await createTournament(site, coach, settings, [ann, bo]);
  await Promise.all([ann, bo].map((player) => player.goto(arena.path)));
  await arena.change("PUT", "/rounds/1");
  await ann.sees("Round 1, board 1");
  await ann.press("Take a break");
  await ann.sees("Your break starts after this game.");
  await ann.page.reload();
  await ann.button("Keep playing").waitFor();
  await bo.press("Resign");
  await bo.confirm("Resign");
  await ann.sees("You are marked as away");
  await bo.sees("Finding your next opponent");
  assert.equal((await arena.read()).rounds[0].boards.length, 1);

  await bo.press("Take a break");
  await bo.sees("You are marked as away");
  for (const player of [ann, bo]) await player.press("I am here");
  await Promise.all([ann, bo].map((player) => player.sees("Round 1, board 2")));
});

browserTest(
  "a phone's podium keeps long names whole, and the standings lead to a player's page",
  async (site) => {
    const coach = await site.visitor({ name: "Coach", host: true, ...phone });
    const names = ["Featherstonehaugh", "Wolfeschlegelsteinhausen"];
    const cup = await createTournament(site, coach, { format: "roundRobin", rated: true }, names);
    await cup.change("PUT", "/rounds/1");
    await coach.goto(cup.path);
    await tapResult(coach, `${names[0]} won`);
    const lines = (all) => all.map((name) => name.getClientRects().length);
    await becomes(() => coach.region("Podium").locator("bdi").evaluateAll(lines), [1, 1]);
    await coach.press(names[0]);
    await coach.link("Results and rating").click();
    await coach.region("Tournaments").getByText("Autumn cup").waitFor();
    await coach.back();
    await coach.region("Podium").waitFor();
  },
);
