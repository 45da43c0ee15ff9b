import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { becomes, browserTest, phone } from "./support/index.js";
import { createTournament } from "./support/tournament.js";

const classBot = new URL("../../server/internal/bots/bot.py", import.meta.url).pathname;

browserTest("a pupil makes a bot, plays it, and is told of its illegal move", async (site, t) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  await ann.goto("bots");
  await ann.field("Name of a new bot").fill("Robo");
  await ann.press("Make a bot");
  const token = await ann.page.locator(".bot-code").first().innerText();
  await ann.press("I have kept it");

  const home = `http://127.0.0.1:${site.server.port}`;
  const env = { ...process.env, no_proxy: "*" };
  const python = spawn("python3", ["-I", classBot, home, token], { env, stdio: "ignore" });
  t.after(() => python.kill());
  await ann.region("Robo").getByText("Online", { exact: true }).waitFor();

  await ann.goto();
  await ann.press("Play BOT Robo");
  await ann.choose("White");
  await ann.press("Send the challenge");
  await ann.region("Black").getByText("BOT", { exact: true }).waitFor();
  await ann.move("e2e4");
  const game = async () => (await site.api("me/games", { token })).current[0];
  await becomes(async () => (await game()).plies, 2);

  python.kill();
  await once(python, "exit");
  await ann.page.reload();
  await ann.hasStatus(/Your move/);
  await ann.move("d2d4");
  await becomes(async () => (await game()).plies, 3);
  const headers = { Authorization: `Bearer ${token}` };
  const refused = await fetch(`${home}/api/bot/game/${(await game()).id}/move/e8e1`, {
    method: "POST",
    headers,
  });
  assert.equal(refused.status, 400);
  await ann.goto("bots");
  await ann.sees("It played e8e1 as Black, which is illegal in this position.");
  await ann.checkAccessibility();

  const league = await createTournament(site, await site.visitor({ name: "Teacher" }), {
    format: "roundRobin",
  });
  await ann.goto(league.path);
  await ann.press("Enter Robo");
  await ann.button("Withdraw Robo").waitFor();
});

browserTest("a host is told whose a bot is", async (site) => {
  const pupil = await site.visitor({ name: "Ann" });
  await pupil.goto("bots");
  await pupil.field("Name of a new bot").fill("Rude");
  await pupil.press("Make a bot");
  await pupil.press("I have kept it");

  const coach = await site.visitor({ name: "Coach", host: true, ...phone });
  await coach.goto("host");
  await coach.page.getByRole("searchbox").fill("Rude");
  await coach.region("People").getByRole("button", { name: /Rude/ }).click();
  await coach.sees("This bot belongs to Ann.");
});

browserTest("a challenge by name reaches any page, and can be turned off", async (site) => {
  const [cy, di] = [await site.visitor({ name: "Cy" }), await site.visitor({ name: "Di", ...phone })];
  await di.goto("games");
  await becomes(async () => (await site.api("opponents?search=Di", { token: cy.token })).opponents.length, 1);
  await cy.goto("challenge");
  await cy.field("Their name").fill("di");
  async function ask() {
    await cy.press("Play Di");
    await cy.choose("White");
    await cy.press("Send the challenge");
    await cy.page.locator("dialog").waitFor({ state: "detached" });
  }
  await ask();
  await di.sees("Cy challenges you");
  await di.sees("You play Black");
  await di.press("Decline");
  await cy.sees("Di declined your challenge.");
  await di.button("Accept").waitFor({ state: "detached" });

  await ask();
  await di.press("Accept");
  for (const player of [cy, di]) await player.page.waitForURL(/\/room\//);

  await di.goto("challenge");
  await di.field("Let others challenge me").uncheck();
  await becomes(async () => (await site.api("me/challenges", { token: di.token })).allowed, false);
});
