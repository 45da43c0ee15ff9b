// Takes the screenshots of play and of the host's page in docs/images, from a real server.

import { fileURLToPath } from "node:url";
import { launchBrowser, phone, Site } from "../test/support/site.js";
import { createTournament } from "../test/support/tournament.js";
import { play } from "../test/support/visitor.js";

const folder = fileURLToPath(new URL("../../docs/images/", import.meta.url));
const laptop = { viewport: { width: 1280, height: 760 } };
const darkPhone = { ...phone, viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/** Morphy against the Duke of Brunswick and Count Isouard, Paris 1858, as far as 9...b5. */
const operaGame = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5";

const shoot = (visitor, name) => visitor.page.screenshot({ path: `${folder}${name}.png` });

async function takeAll(site) {
  const clock = { initialMs: 600_000, incrementMs: 5000 };
  const { white, black } = await site.game({ name: "Friday club", clock, white: laptop, black: darkPhone });
  await white.say("Good luck!");
  await black.say("You too. No gambits today, please");
  await black.page.evaluate(() => scrollTo(0, 0));
  await play(white, black, operaGame);
  await white.tap("c3");
  await white.hasMarks("selected", ["c3"]);
  await shoot(white, "game");
  await white.tap("c3");

  await white.press("Draw");
  await black.button("Accept").click({ trial: true });
  await black.page.locator(".toasts p").waitFor({ state: "detached" });
  await shoot(black, "phone");

  const host = await site.visitor({ name: "Cy" });
  await host.enter((await site.createRoom(host, { name: "Kitchen table" })).name);
  const guest = await site.visitor({ name: "Dee", ...laptop });
  await guest.goto();
  await guest.button("Play: Kitchen table").waitFor();
  await shoot(guest, "lobby");

  await site.dismissVisitors();
}

async function takeCoachs(site) {
  const coach = await site.visitor({ name: "Ms Park", host: true, ...laptop });
  await coach.goto("host/setup");
  await coach.page.getByPlaceholder("192.168.1.20").fill("192.168.1.20:8080");
  await coach.press("Save");
  await coach.link("Members").click();
  await coach.field("Class list").fill("Amara\nBen\nChloé\nDev\nElif\nFinn");
  await coach.press("Check the names");
  await coach.press("Add 6 members");
  await coach.sees("6 cards are ready to print");
  await shoot(coach, "coach-cards");

  const codes = await coach.page.locator(".member-card code").allInnerTexts();
  const children = await Promise.all(
    codes.map(async (card) => {
      const child = await site.visitor();
      await child.goto(`#card=${card.replace(/\W/g, "")}`);
      await child.page.locator(".start.computer").waitFor();
      return Object.assign(child, await site.api("sessions", { body: { card } }));
    }),
  );
  const { name } = await site.createRoom(children[0]);
  await Promise.all([children[0].enter(name), children[1].enter(name)]);
  await children[1].press("Play");
  await coach.goto("host/join");
  await coach.sees("6 players are here");
  await shoot(coach, "coach-join");

  await site.api("host/cards", { token: coach.token, body: { members: [coach.id] } });
  await coach.goto("host");
  await coach.sees("Playing Ben");
  await shoot(coach, "coach-today");
  await site.dismissVisitors();
}

async function takeTournament(site) {
  const coach = await site.visitor({ name: "Coach", ...laptop });
  const [ann, ...others] = await Promise.all(
    ["Ann", "Bo", "Cy", "Dee", "Eve", "Finn"].map((name) => site.visitor({ name, ...darkPhone })),
  );
  const settings = { format: "swiss", rounds: 2, clock: { initialMs: 600_000, incrementMs: 5000 } };
  const cup = await createTournament(site, coach, settings, [ann, ...others, "Gus", "Hana", "Ivo"]);
  const enter = (round, board, result) => cup.change("PUT", `/rounds/${round}/boards/${board}`, { result });
  const results = ["1-0", "0-1", "1/2-1/2", "1-0"];

  await cup.change("PUT", "/rounds/1");
  for (const [i, result] of results.entries()) await enter(1, i + 1, result);
  await cup.change("PUT", "/rounds/2");
  await enter(2, 1, results[0]);
  await coach.goto(cup.path);
  await coach.sees("3 results still to come");
  await shoot(coach, "tournament-desk");

  for (const [i, result] of results.entries()) await enter(2, i + 1, result);
  await ann.goto(cup.path);
  await ann.sees("You finished");
  await shoot(ann, "tournament-phone");
  await site.dismissVisitors();
}

const browser = await launchBrowser();
const site = await Site.start(browser);
try {
  await takeAll(site);
  await takeTournament(site);
  await takeCoachs(site); // last, since a server that has a host says so in the chat
} finally {
  await site.close();
  await browser.close();
}
