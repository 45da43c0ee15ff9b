// A tournament from its set-up to its podium, in each format.

import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";
import { createTournament, openBoard, previewed, standings, tapResult } from "./support/tournament.js";
import { patienceMs } from "./support/wait.js";

async function pair(coach, round) {
  await coach.press(`Pair round ${round}`);
  await coach.page.locator(".preview-boards > li").first().waitFor();
}

async function start(coach, round) {
  await coach.press(`Start round ${round}`);
  await coach.page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Colours begin by lot, so two who meet are swapped if need be. */
async function giveWhite(coach, white, black) {
  const isSo = async () => (await previewed(coach)).some((board) => board.includes(`${white} ${black}`));
  if (await isSo()) return;
  await coach.press(`White ${black}`);
  await coach.press(`Black ${white}`);
  await becomes(isSo, true);
}

/**
 * Restarts a board of round 1 with a shorter time for a first move than the page offers, until White
 * forfeits. If the machine is so slow that Black misses it too, the next try has longer.
 */
async function hurryNoShow(site, { page, token }, number) {
  const route = `tournaments/${page.url().split("/").at(-1)}`;
  const read = async () => (await site.api(route, { token })).rounds[0].boards[number - 1];
  for (let noShowMs = 2000; noShowMs < patienceMs; noShowMs *= 2) {
    await site.api(route, { token, method: "PATCH", body: { noShowMs } });
    const { game } = await read();
    await site.api(`${route}/rounds/1/boards/${number}/restart`, { token, body: { game } });
    await becomes(async () => (await read()).result !== null, true, noShowMs + patienceMs);
    if ((await read()).result !== "--") return;
  }
}

async function download(visitor, label) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.link(label).click()]);
  return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
}

browserTest(
  "a Swiss runs from creation to the podium, with a latecomer, a no-show, a real board and a correction",
  async (site) => {
    const [coach, ann, bo, eve] = await Promise.all([
      site.visitor({ name: "Coach", host: true }),
      site.visitor(phone),
      site.visitor({ name: "Bo" }),
      site.visitor({ name: "Eve", ...phone }),
    ]);
    await site.api("host/members", { token: coach.token, body: { text: "Dee" } });
    await bo.goto("games");

    await coach.goto();
    await coach.link("Hold or find a tournament").click();
    await coach.link("New tournament").click();
    await coach.field("Name").fill("Autumn cup");
    await coach.field("About how many players?").fill("4");
    await coach.sees("We suggest a round robin");
    await coach.page.getByRole("radio", { name: /^Swiss/ }).check();
    await coach.field("Rounds").fill("3");
    await coach.sees("That is too many rounds for 4 players");
    await coach.field("Rounds").fill("2");
    await coach.page.locator(".caution").waitFor({ state: "detached" });
    await coach.press("Create tournament");

    await ann.goto(await coach.field("Link").inputValue());
    await ann.press("Join the tournament");
    await ann.giveName("Ann");
    await ann.sees("You are in!");
    await coach.press("Add players");
    await coach.region("Online now").getByLabel("Bo").check();
    await coach.region("Members who are not online").getByLabel("Dee").check();
    await coach.field("People with no device").fill("Cy\n");
    await coach.press("Add 3 players");
    await coach.sees("4 players are here");

    await pair(coach, 1);
    await giveWhite(coach, "Dee", "Bo");
    await start(coach, 1);
    await bo.sees("Round 1, board 2");
    await ann.sees("Go to real board 1");
    await ann.sees(/You have (White|Black) against Cy\./);
    await hurryNoShow(site, coach, 2);

    await eve.goto(coach.page.url());
    await eve.press("Join the tournament");
    await eve.sees("You play from the next round");
    await tapResult(coach, "Cy won");
    await ann.sees("You are behind");
    await coach.sees("Round 1 is over");
    await coach.page.getByRole("img", { name: "Bo won by forfeit" }).waitFor();
    await openBoard(coach, "Cy");
    await coach.sees("In the first round, the top half of the start list meets the bottom half.");
    await tapResult(coach, "Ann won");
    await ann.sees(/You are (1st|2nd), with 1 point\./);
    await bo.region("Standings").waitFor();

    await coach.press("More");
    await coach.press("Change the settings");
    await coach.page.getByText("More options").click();
    await coach.field("A player forfeits with no first move in").selectOption("5 minutes");
    await coach.press("Save");
    await coach.press("Who is here?");
    await coach.press("Options for Dee");
    await coach.press("Withdraw");
    await coach.confirm("Withdraw");
    await coach.sees("4 players are ticked");
    await pair(coach, 2);
    await giveWhite(coach, "Bo", "Ann");
    await start(coach, 2);
    await Promise.all([ann, bo].map((player) => player.sees("Round 2, board 1")));
    await eve.sees("Go to real board 2");
    await coach.sees("2 results still to come");
    assert.equal(await coach.button("Add players").count(), 0, "nobody can come late to the last round");
    await tapResult(coach, "Draw");
    await play(bo, ann, "f2f3 e7e5 g2g4 d8h4");

    await becomes(() => ann.region("Podium").innerText(), /^Ann\s+2 points\s+1st\s+Bo\s+1 point\s+2nd/);
    await ann.sees("You finished 1st, with 2 points.");
    await ann.checkAccessibility();
    await ann.sees("You are ahead of Bo. It is 2 points to 1.");
    await becomes(() => standings(coach), ["1 Ann 2", "2 Bo 1", "3 Cy ½", "4 Eve ½", "5 Dee Withdrawn 0"]);
    await eve.sees(
      "You are behind Cy. The points are level, so whoever had the tougher opponents goes first",
    );
    await coach.field("Crosstable").check();
    await coach.page.getByRole("img", { name: "Beat Bo with Black" }).waitFor();

    // Two rounds of being led about have added one entry to the history.
    await bo.region("Podium").waitFor();
    await bo.back();
    assert.equal(new URL(bo.page.url()).pathname, "/games");

    await coach.press("More");
    assert.match(await download(coach, "Standings for a spreadsheet (CSV)"), /Ann/);
    assert.match(await download(coach, "All the games (PGN)"), /Qh4#/);
    assert.match(await download(coach, "Report for an arbiter (TRF)"), /^012 Autumn cup/);
  },
);

browserTest("a round robin on real boards is tapped in on a phone, and printed", async (site) => {
  const coach = await site.visitor({ name: "Coach", ...phone });
  const settings = { format: "roundRobin", overTheBoard: true };
  await coach.goto((await createTournament(site, coach, settings, ["Ann", "Bo", "Cy"])).path);
  for (const round of [1, 2, 3]) {
    await pair(coach, round);
    const winner = (await previewed(coach)).some((board) => /Ann Sits out/.test(board)) ? "Bo" : "Ann";
    await start(coach, round);
    await tapResult(coach, `${winner} won`);
  }
  await becomes(() => standings(coach), ["1 Ann 2", "2 Bo 1", "3 Cy 0"]);

  await coach.press("More");
  await coach.link("Print pairings, slips or standings").click();
  const printed = async (sheet) => {
    await coach.choose(sheet);
    await coach.page.emulateMedia({ media: "print" });
    const text = await coach.page.locator("body").innerText();
    await coach.page.emulateMedia({ media: "screen" });
    return text.replace(/\s+/g, " ");
  };
  assert.match(await printed("Pairings"), /^Autumn cup Pairings · Round 3 .* Board White Result Black 1 /);
  assert.match(await printed("Result slips"), /^Round 3, board 1 Autumn cup White .* Draw Black won ?$/);
  assert.match(await printed("Standings"), /^Autumn cup Standings · Finished .* 1 Ann 2 /);
});

browserTest("an arena shows its time, pairs again after a game, and is finished by hand", async (site) => {
  const [coach, ann, bo] = await Promise.all(["Coach", "Ann", "Bo"].map((name) => site.visitor({ name })));
  const { path } = await createTournament(site, coach, { format: "arena", durationMs: 600_000 }, [ann, bo]);
  await Promise.all([coach, ann, bo].map((visitor) => visitor.goto(path)));
  await coach.press("Start the arena");
  await becomes(() => coach.page.getByRole("timer").innerText(), /^9:\d\d$/);
  await bo.sees("Round 1, board 1");
  await bo.press("Resign");
  await bo.confirm("Resign");
  await Promise.all([ann, bo].map((player) => player.sees("Round 1, board 2")));

  await coach.press("More");
  await coach.press("Finish the tournament now");
  await coach.sees("One game has no result");
  await coach.confirm("Finish");
  await ann.sees("You finished 1st, with 2 points.");

  await coach.press("More");
  await coach.press("Delete the tournament");
  await coach.confirm("Delete");
  await coach.sees("No tournaments yet");
  await ann.sees("There is no such tournament");
});

browserTest("a ladder pairs those who are ticked each week", async (site) => {
  const coach = await site.visitor({ name: "Coach", host: true });
  await coach.goto("host/tournaments");
  await coach.link("New tournament").click();
  await coach.choose("Many weeks");
  await coach.sees("We suggest a ladder");
  await coach.press("Create tournament");
  await coach.press("Add players");
  await coach.field("People with no device").fill("Ann\nBo\nCy\nbo");
  await coach.press("Add 4 players");
  await coach.sees("There is already a player called bo.");
  await coach.field("People with no device").fill("Ann\nBo\nCy\nDee");
  await coach.press("Add 4 players");
  await coach.sees("4 players are here");

  for (const [week, ...present] of [
    [1, "Cy", "Dee"],
    [2, "Ann", "Cy"],
  ]) {
    if (week > 1) await coach.press("Who is here?");
    await coach.press("Tick none");
    await becomes(() => coach.page.getByRole("checkbox", { checked: true }).count(), 0);
    for (const name of present) await coach.field(name).check();
    await coach.sees(/^2 players are (here|ticked)/);
    await pair(coach, week);
    const [board, ...others] = await previewed(coach);
    assert.deepEqual([board.split(" ").slice(1, 3).sort(), others], [present, []]);
    await start(coach, week);
    await tapResult(coach, "Cy won");
    await coach.sees(`Round ${week} is over`);
  }
  await coach.choose("Standings");
  await becomes(async () => (await standings(coach))[0], /^1 Cy /);
});
