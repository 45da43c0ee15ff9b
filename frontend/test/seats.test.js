// Who sits down after a game, and what a newcomer is told.

import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const shortGrace = { flags: ["--grace", "1s", "--rate-limit=false"] };
const foolsMate = "f2f3 e7e5 g2g4 d8h4";

browserTest(
  "a player who reviews the game stays in the room, and hears of a rematch",
  async (site) => {
    const { white: ann, black: bo, room } = await site.game({ white: phone });
    await play(ann, bo, foolsMate);
    await ann.link("Review").and(ann.page.locator(":not([inert])")).tap();
    await ann.link("Back to the room").waitFor();
    await bo.press("Rematch");
    await ann.link("Bo wants a rematch: answer").waitFor();
    await ann.checkAccessibility();
    await ann.link("Analyse").tap();
    await ann.page.waitForURL(/analysis\?moves=/);
    await ann.link("Bo wants a rematch: answer").waitFor();
    assert.equal((await site.api(`rooms/${encodeURIComponent(room)}`)).white.online, true);
    assert.doesNotMatch(await bo.page.getByRole("log").textContent(), /disconnected/);

    await ann.page.reload();
    await ann.link("Bo wants a rematch: answer").waitFor();
    await ann.back();
    await ann.page.reload();
    await ann.link("Bo wants a rematch: answer").tap();
    await ann.press("Accept");
    await bo.hasStatus(/Your move/);
    await becomes(() => ann.region("White").innerText(), /Bo\s+score 1/);
  },
  shortGrace,
);

browserTest(
  "in a room made on the page, the player who remains says who sits down",
  async (site) => {
    const [ann, bo, cy] = await Promise.all(["Ann", "Bo", "Cy"].map((name) => site.visitor({ name })));
    await ann.goto();
    await ann.page.getByRole("button", { name: "Play a friend" }).click();
    await ann.choose("White");
    await ann.press("Create room");
    await ann.sees("Invite a friend");
    await bo.goto(ann.page.url());
    await bo.press("Play");
    await play(ann, bo, foolsMate);
    await cy.goto(ann.page.url());
    await bo.page.close();

    await cy.sees("You can ask for the next game");
    await cy.press("Ask to play");
    await cy.hasStatus(/You have asked to play/);
    await ann.hasStatus(/Cy asks to play\s+The score starts again. Bo loses the seat./);
    await ann.press("Decline");
    await cy.sees("Your request to play was declined");
    await ann.hasStatus(/You lost/);
    await becomes(() => ann.region("Black").innerText(), /Bo.*score 1/s);

    await cy.press("Ask to play");
    await ann.hasStatus(/Cy asks to play/);
    await cy.press("Stop asking");
    await ann.hasStatus(/You lost/);
    await cy.press("Ask to play");
    await ann.press("Accept");
    await play(ann, cy, "e2e4 e7e5");
  },
  shortGrace,
);

browserTest("with odds, the invitation says which time is the newcomer's", async (site) => {
  const [ann, bo] = await Promise.all([site.visitor({ name: "Ann" }), site.visitor()]);
  const clock = { initialMs: 60_000, incrementMs: 2000, opponentInitialMs: 600_000 };
  await bo.enter((await site.createRoom(ann, { clock, color: "black" })).name);
  await bo.sees("You get 10+2, and your opponent 1+2");
  await bo.sees("You would play White");
});

browserTest("a player who comes for the first time is neither disconnected nor back", async (site) => {
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((name) => site.visitor({ name })));
  const { name } = await site.createRoom(ann);
  await bo.enter(name);
  await bo.press("Play");
  await bo.hasStatus(/Ann is not here yet/);
  await ann.enter(name);
  await bo.hears("Ann is here.");
  assert.doesNotMatch(await bo.page.locator("body").textContent(), /is back|disconnected/);
});

browserTest("a room that its host has closed offers no seat", async (site) => {
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((name) => site.visitor({ name })));
  const { name } = await site.createRoom(ann);
  await Promise.all([ann.enter(name), bo.enter(name)]);
  await bo.button("Play").waitFor();
  await ann.press("Close the room");
  await bo.hasStatus(/This room has closed/);
  assert.equal(await bo.page.getByRole("button", { name: /Play|seat/ }).count(), 0);
  await bo.link("Go to the lobby").waitFor();
});

browserTest("an arranged game offers nothing that its terms forbid, and never a seat", async (site) => {
  const terms = { draw: true, takeback: false, pause: false, rematch: false, abort: false };
  const clock = { initialMs: 300_000, incrementMs: 0 };
  const { white: ann, black: bo, room } = await site.game({ clock });
  const cy = await site.visitor({ name: "Cy" });
  // No route arranges a game, so an ordinary room is given terms on its way to these two.
  for (const visitor of [ann, cy]) {
    await visitor.page.routeWebSocket(/\/rooms\//, (socket) =>
      socket.connectToServer().onMessage((frame) => {
        const message = JSON.parse(frame);
        if (message.room) message.room.terms = terms;
        socket.send(JSON.stringify(message));
      }),
    );
    await visitor.enter(room);
  }
  const actions = (visitor) => visitor.page.locator(".actions > .button:visible").allInnerTexts();
  await becomes(() => actions(ann), ["Draw", "Resign"]);
  await ann.hasStatus(/With no first move in 5 minutes, White loses by forfeit/);

  await bo.press("Abort");
  await bo.confirm("Abort");
  await becomes(() => actions(ann), ["Leave"]);
  await bo.press("Leave");
  await becomes(() => cy.region("Black").innerText(), /left/);
  assert.equal(await cy.page.getByRole("button", { name: /Play|seat/ }).count(), 0);
});
