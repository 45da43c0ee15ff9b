import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { becomes, browserTest, phone, play } from "./support/index.js";

/** A server of the test's own, since a host's switches hold for everyone on it. */
const own = { store: "sqlite" };

async function coachAt(site, path, options) {
  const coach = await site.visitor({ name: "Coach", host: true, ...options });
  await coach.goto(path);
  return coach;
}

const flip = (visitor, name) => visitor.page.getByRole("switch", { name }).click();
const row = (coach, name) => coach.region("People").getByRole("button", { name });

browserTest(
  "a host sees who plays whom, and renames, mutes, blocks and erases by tapping",
  async (site) => {
    const coach = await coachAt(site, "host", phone);
    const { white, black } = await site.game();
    await white.sees("Hosts can read this chat.");
    await white.say("you stink");
    await row(coach, /^Ann.*Playing Bo/).click();
    await coach.checkAccessibility();
    await coach.page.getByRole("textbox", { name: "Name" }).fill("Anna");
    await coach.press("Rename");
    await black.button("Draw").waitFor();
    await black.page.getByText("Anna").first().waitFor();
    await flip(coach, "Muted");
    await coach.press("Close");
    await row(coach, /^Anna.*Muted/).waitFor();
    await white.sees("Your host has turned off your chat.");
    assert.equal(await white.page.getByRole("textbox", { name: "Message" }).count(), 0);

    await coach.link("Chat").click();
    await coach.page.getByRole("button", { name: /you stink/ }).click();
    await flip(coach, "Blocked");
    await white.button("Draw").waitFor({ state: "detached" });
    await coach.back();
    await coach.sees("Away, and blocked or muted");
    await coach.field("Find anyone, here or away").fill("NN");
    await row(coach, /^Bo/).waitFor({ state: "detached" });
    await row(coach, /^Anna.*Blocked/).click();
    await coach.press("Erase…");
    await coach.press("Erase for good");
    await coach.sees("Nobody has that name");

    await coach.link("Rooms").click();
    await coach.page.getByRole("button", { name: /^Close / }).click();
    await coach.press("Close the room");
    await black.sees("This room has closed");
  },
  own,
);

browserTest(
  "the switches act at once on open pages, which say why",
  async (site) => {
    const coach = await coachAt(site, "host");
    const { white, black } = await site.game();
    const stranger = await site.visitor();
    await stranger.goto("analysis");
    const lines = stranger.page.getByRole("list", { name: "Best lines" });
    await lines.waitFor();

    await flip(coach, "Computer’s help");
    await stranger.sees("Your host has turned off the computer’s help for now.");
    assert.equal(await stranger.page.locator(".error").count(), 0);
    await flip(coach, "Computer’s help");
    await lines.waitFor();

    await coach.choose("Phrases");
    await white.press("Good luck!");
    await black.region("Chat").getByText("Good luck!").waitFor();
    assert.equal(await white.page.getByRole("textbox", { name: "Message" }).count(), 0);
    await coach.choose("Off");
    await white.region("Chat").waitFor({ state: "detached" });

    await flip(coach, "Members only");
    await stranger.sees("Type the code on your card to come in.");
    await white.page.evaluate(() => {
      const look = () => (window.sawTrouble ||= document.body.textContent.includes("Reconnecting"));
      new MutationObserver(look).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    await play(white, black, "f2f3 e7e5 g2g4 d8h4");
    await white.sees(/The club is closed to guests/);
    assert.equal(await white.page.evaluate(() => window.sawTrouble), false);
    await flip(coach, "Members only");
    await lines.waitFor();
  },
  own,
);

browserTest(
  "the join screen gives the address that the host chose, and names those who come",
  async (site) => {
    const { port } = site.server;
    const coach = await coachAt(site, "host/setup", { viewport: { width: 1920, height: 1080 } });
    await coach.page.getByPlaceholder("192.168.1.20").fill("192.168.7.20");
    await coach.press("Save");
    await coach.link("Join screen").click();
    await coach.sees(`192.168.7.20:${port}`);
    await coach.sees("Waiting for the first player…");

    const ann = await site.visitor({ name: "Ann" });
    await ann.enter((await site.createRoom(ann)).name);
    await coach.region("People").getByText("Ann").waitFor();
    await becomes(
      () => ann.page.getByRole("textbox", { name: "Link" }).inputValue(),
      /^http:\/\/192\.168\.7\.20:/,
    );
    assert.doesNotMatch(await coach.page.locator("body").innerText(), /Coach/);
    assert.equal(await coach.page.evaluate(() => document.documentElement.scrollHeight), 1080);
    await coach.checkAccessibility();
    await coach.press("Nobody coming in?");
    await coach.sees(/firewall/);

    await ann.goto("host/join");
    await ann.sees("This page is for hosts");
  },
  own,
);

browserTest(
  "a host downloads a backup and the term's games",
  async (site) => {
    const coach = await coachAt(site, "host/setup");
    const save = async (button) => {
      const [download] = await Promise.all([coach.page.waitForEvent("download"), coach.press(button)]);
      assert.match(download.suggestedFilename(), /^chessroom-[\d-]+\.(pgn|backup)$/);
      return readFile(await download.path());
    };
    await coach.press("Download the games");
    await coach.sees("No game has finished in that time.");
    const { white, black } = await site.game();
    await play(white, black, "f2f3 e7e5 g2g4 d8h4");
    await white.button("Rematch").waitFor();
    assert.match(String(await save("Download the games")), /Qh4#/);
    assert.match(String(gunzipSync(await save("Download a backup"))), /"Ann"/);
  },
  own,
);
