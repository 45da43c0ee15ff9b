import assert from "node:assert/strict";
import { becomes, browserTest, play } from "./support/index.js";

async function joinByName(visitor, name) {
  await visitor.goto();
  await visitor.field("Room name").fill(name);
  await visitor.press("Join or create");
}

browserTest("the lobby updates live, and offers a seat only while its host is online", async (site) => {
  const [ann, bo] = await Promise.all([site.visitor({ name: "Ann" }), site.visitor({ name: "Bo" })]);
  await bo.goto();
  await bo.sees("No open rooms yet");
  await bo.sees("1 person online");

  await joinByName(ann, "Friday club");
  await bo.button("Play: Friday club").waitFor();
  await bo.sees("2 people online");

  await ann.page.goto("about:blank");
  await bo.sees("1 person online");
  await bo.button("Play: Friday club").waitFor({ state: "detached" });

  await ann.enter("Friday club");
  await bo.press("Play: Friday club");
  await bo.hasStatus(/You play/);
});

browserTest("a first visitor is not told that nobody is online", async (site) => {
  const visitor = await site.visitor();
  await visitor.goto();
  await visitor.sees("Nobody else online");
});

browserTest("typing a room's name creates it or joins it, and odd names stay text", async (site) => {
  const [ann, bo] = await Promise.all([
    site.visitor({ name: "<script>alert(1)" }),
    site.visitor({ name: "ليلى ♞" }),
  ]);
  const name = "<b>5+3 a/b why? 100% #1 🎉";
  await joinByName(ann, name);
  await ann.hasStatus(/Waiting/);
  await joinByName(bo, ` ${name.toUpperCase()} `);
  await bo.region("Room").getByText(name).waitFor();
  await bo.sees("<script>alert(1)");
  await ann.sees("ليلى ♞");

  await joinByName(ann, "..");
  await becomes(() => ann.page.locator(".error").innerText(), /name/i);
});

browserTest("a link to a missing room says so and offers to create it; leaving closes it", async (site) => {
  const ann = await site.visitor();
  await ann.goto("room/Nowhere");
  await ann.sees("There is no such room");
  await ann.press("Create this room");
  await ann.giveName("Ann");
  await ann.hasStatus(/Waiting for the second player/);
  await ann.press("Close the room");
  await ann.sees("Sit down and play");
  assert.ok(!(await site.api("lobby")).rooms.some(({ name }) => name === "Nowhere"));
});

browserTest("a name is asked for once, kept for a year, and can be changed or given up", async (site) => {
  const ann = await site.visitor();
  await ann.goto();
  await ann.press("15+10 Rapid");
  await ann.giveName("x".repeat(33));
  await becomes(() => ann.page.getByRole("dialog").getByRole("alert").innerText(), /32/);
  await ann.giveName("Ann");
  await ann.hasStatus(/Waiting/);
  const [cookie] = await ann.context.cookies();
  assert.ok(cookie.expires - Date.now() / 1000 > 364 * 86_400);

  await ann.goto();
  await ann.press("Ann: settings");
  await ann.field("Your name").fill("Annie");
  await ann.press("Rename");
  await ann.button("Saved").waitFor();
  await ann.page.reload();
  await ann.sees("Playing as Annie");

  await ann.press("Not you?");
  await ann.confirm("New player");
  await ann.button("Settings").waitFor();
  await ann.link("My games").click();
  await ann.sees("No games yet");
});

browserTest("quick pairing seats two people who pick the same clock", async (site) => {
  const players = await Promise.all([site.visitor({ name: "Ann" }), site.visitor({ name: "Bo" })]);
  await Promise.all(players.map((player) => player.goto()));
  await Promise.all(players.map((player) => player.press("3+2 Blitz")));
  for (const player of players) {
    await player.hasStatus(/With no first move in 5 minutes/);
    await becomes(() => player.page.getByRole("timer").allInnerTexts(), ["3:00", "3:00"]);
  }
  assert.equal(players[0].page.url(), players[1].page.url());
});

browserTest("a private Chess960 room with time odds stays out of the lobby", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  await ann.goto();
  await ann.page.getByRole("button", { name: "Play a friend" }).click();
  await ann.choose("Black");
  await ann.choose("Custom");
  await ann.field("Your minutes").fill("2.5");
  await ann.field("Opponent’s minutes").fill("20");
  await ann.field("Seconds a move").fill("4");
  await ann.page.getByText("More options").click();
  await ann.choose("Chess960");
  await ann.press("Create room");

  await ann.sees("2.5+4 against 20+4 · Chess960 · Private");
  await becomes(() => ann.page.getByRole("timer").allInnerTexts(), ["20:00", "2:30"]);
  const name = await ann.region("Room").getByRole("heading").innerText();
  assert.ok(!(await site.api("lobby")).rooms.some((room) => room.name === name));
});

browserTest("a transfer link carries a seat to another device, once", async (site) => {
  const { white, black } = await site.game();
  await white.press("Ann: settings");
  await white.press("Move to another device");
  await white.sees("It works once, for 10 minutes");
  const link = await white.field("Link").inputValue();

  const [tablet, stranger] = await Promise.all([site.visitor(), site.visitor()]);
  await tablet.goto(link);
  await tablet.press("Bring my games here");
  await tablet.region("In progress").getByRole("link").click();
  await play(tablet, black, "e2e4");

  await stranger.goto(link);
  await stranger.press("Bring my games here");
  await stranger.sees("This link has been used, or has expired");
});

browserTest("long lists of rooms come a page at a time", async (site) => {
  const bo = await site.visitor();
  for (let i = 0; i < 55; i++) {
    await site.createRoom(await site.api("sessions", { body: { name: "Host" } }), { name: `Table ${i}` });
  }
  await bo.goto();
  await bo.press("Show more rooms");
  await becomes(() => bo.page.getByText(/^Table \d+$/).count(), 55);
});
