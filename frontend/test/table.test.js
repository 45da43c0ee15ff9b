// What the page says of waits, absences, endings and chat, and where the focus goes.

import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const clock = { initialMs: 300_000, incrementMs: 0 };

const status = (visitor) => visitor.region("Status").innerText();

browserTest("before both have moved, the wait that is stated is the first move's", async (site) => {
  const { white, black } = await site.game({ clock });
  await play(white, black, "e2e4");
  await black.page.close();
  await white.hasStatus(/Bo is disconnected.*no first move in 5 minutes, the game is called off/s);
  assert.doesNotMatch(await status(white), /claim/);
});

browserTest("no claim is promised where the flag will fall first", async (site) => {
  const { white, black } = await site.game({ clock: { ...clock, initialMs: 55_000 } });
  await play(white, black, "e2e4 e7e5");
  await white.page.close();
  await black.hasStatus(/Ann is disconnected.*their time runs out/s);
});

browserTest("in an untimed game, an absence does not hide whose move it is", async (site) => {
  const { white, black } = await site.game();
  await black.page.close();
  await white.hasStatus(/^Your move\s+Bo is disconnected/);
  assert.equal(await white.page.locator(".status.attention").count(), 0);
});

browserTest(
  "after a restart, an absent player's clock is right, and the first claim offered is granted",
  async (site) => {
    const { white, black, room } = await site.game({ clock });
    await play(white, black, "e2e4 e7e5 g1f3");
    await site.server.stop();
    await black.page.close();
    const stoppedAt = Date.now();
    // A shorter gap between heartbeats is no outage.
    await becomes(() => Date.now() - stoppedAt > 3000, true);
    await site.server.start();

    await white.hasStatus(/keep waiting/);
    const { game, black: seat } = await site.api(`rooms/${encodeURIComponent(room)}`);
    assert.equal(seat.claimableInMs, 0);
    const [minutes, seconds] = (await white.region("Black").getByRole("timer").innerText()).split(":");
    assert.ok(Math.abs(minutes * 60 + Number(seconds) - game.clock.blackMs / 1000) < 3);
    await white.press("Claim win");
    await white.hasStatus(/You won/);
  },
  { flags: ["--grace", "3s"] },
);

browserTest("resigning to a bare king is a draw, as the dialog warned, and keeps the focus", async (site) => {
  const { white, black } = await site.game({ fen: "7k/8/8/8/8/8/Q7/K7 w" });
  await play(white, black, "a2a3 h8h7");
  await white.button("Resign").click({ trial: true }); // Unlike a click, a key does not wait until it is enabled.
  await white.button("Resign").press("Enter");
  await white.sees("unless your opponent has no way left to checkmate");
  await white.button("Resign").press("Enter");
  await white.hasStatus(/Draw: a player resigned, but the other had no way left to checkmate/);
  await becomes(() => white.page.locator(".card:focus .status").count(), 1);
  await white.page.keyboard.press("Tab");
  assert.equal(await white.page.locator(":focus").innerText(), "Rematch");
});

browserTest("the focus stays near any button that goes once it is pressed", async (site) => {
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((name) => site.visitor({ name })));
  const { name } = await site.createRoom(ann);
  await Promise.all([ann.enter(name), bo.enter(name)]);
  await bo.button("Play").click({ trial: true });
  await bo.button("Play").press("Enter");
  await bo.button("Draw").waitFor();
  assert.equal(await bo.page.locator("main:focus").count(), 1);

  await ann.press("Draw");
  await bo.press("Decline");
  await becomes(() => bo.page.locator(".card:focus .status").count(), 1);
});

browserTest("on a phone, a button on the screen counts new lines of chat, and opens them", async (site) => {
  const { white: ann, black: bo } = await site.game({ white: { ...phone, flaky: true } });
  await bo.say("good luck");
  const { y, height } = await ann.button("Chat, 1 new message").boundingBox();
  assert.ok(y + height <= phone.viewport.height);
  ann.network.cut();
  await bo.say("are you there?");
  await bo.sees("are you there?");
  ann.network.restore();

  await ann.press("Chat, 2 new messages");
  const dialog = ann.page.getByRole("dialog");
  await dialog.getByText("are you there?").waitFor();
  await ann.checkAccessibility();
  await dialog.getByLabel("Message").fill("yes");
  await ann.page.keyboard.press("Enter");
  await bo.sees("Ann: yes");
  await ann.press("Close");
  await ann.button("Chat").waitFor();
  assert.equal(await bo.button("Chat").count(), 0);
});

browserTest("a start that is already over is refused in words, not by a code", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  await ann.goto();
  await ann.page.getByRole("button", { name: "Play a friend" }).click();
  await ann.page.getByText("More options").click();
  await ann.page.getByLabel(/Starting position/).fill("7k/8/8/8/8/8/Q7/K7 w - - 100 90");
  await ann.press("Create room");
  await ann.sees("That position is already a draw by the fifty-move rule.");
});
