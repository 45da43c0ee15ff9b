import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const fiveMinutes = { initialMs: 300_000, incrementMs: 0 };
const shortGrace = { flags: ["--grace", "1s"] };

/** Where each button of the page is, by its name. */
function buttonPlaces(visitor) {
  return visitor.page.locator(".button").evaluateAll((buttons) =>
    buttons.map((button) => {
      const { left, top, right, bottom } = button.getBoundingClientRect();
      return { name: button.ariaLabel ?? button.textContent, left, top, right, bottom };
    }),
  );
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

browserTest("an offer moves no button, and its answers appear where there was none", async (site) => {
  const { white, black } = await site.game({
    white: { name: "Wolfgang Amadeus von Hohenzoller" },
    black: phone,
  });
  for (const [asker, asked] of [
    [white, black],
    [black, white],
  ]) {
    const before = await buttonPlaces(asked);
    await asker.press("Draw");
    await asked.hasStatus(/offers a draw/);
    const after = await buttonPlaces(asked);
    const answers = after.filter(({ name }) => name === "Accept" || name === "Decline");
    assert.equal(answers.length, 2);
    assert.deepEqual(
      after.filter((place) => !answers.includes(place)),
      before,
    );
    assert.ok(!answers.some((answer) => before.some((place) => overlap(answer, place))));
    await asker.hasStatus(/Your draw offer is waiting/);
    assert.equal(await asker.button("Accept").count(), 0);

    await asked.press("Decline");
    await asker.sees("Your draw offer was declined");
  }
});

browserTest("a tap that lands just as an offer appears does not answer it", async (site) => {
  const { white, black } = await site.game();
  await black.page.evaluate(() => {
    new MutationObserver((_, observer) => {
      const accept = document.querySelector(".status-answers button");
      if (!accept) return;
      observer.disconnect();
      accept.click();
    }).observe(document.body, { childList: true, subtree: true });
  });
  await white.press("Draw");
  await black.press("Decline");
  await white.sees("Your draw offer was declined");
});

browserTest("a takeback, a pause, a draw and a rematch each need both players", async (site) => {
  const { white: ann, black: bo } = await site.game({ clock: fiveMinutes });
  await play(ann, bo, "e2e4 e7e5 g1f3 b8c6");
  await ann.press("Takeback");
  await bo.hears("Ann asks for a takeback");
  await bo.press("Accept");
  await ann.hasMoves("e4 e5");
  await ann.hasPiece("g1", "white knight");

  await bo.press("Pause");
  await ann.press("Accept");
  await ann.hasStatus(/Paused/);
  assert.equal(await ann.page.locator(".clock.running").count(), 0);
  await ann.tap("g1");
  await ann.hasMarks("selected", []);
  await ann.press("Resume");
  await bo.press("Accept");
  await play(ann, bo, "f1c4");

  await ann.press("Draw");
  await bo.press("Accept");
  await ann.hasStatus(/both players agreed/);
  await ann.press("Rematch");
  await bo.hasStatus(/Ann wants a rematch/);
  await bo.press("Accept");
  await ann.hears("You play Black");
  await play(bo, ann, "d2d4");
  assert.match(await ann.region("White").innerText(), /Bo\s+score ½/);
});

browserTest("aborting and resigning ask first", async (site) => {
  const { white: ann, black: bo } = await site.game();
  await ann.press("Abort");
  await ann.confirm("Abort");
  await bo.hasStatus(/Aborted.*does not count/s);

  await ann.press("Rematch");
  await bo.press("Accept");
  await play(bo, ann, "e2e4 e7e5");
  await ann.press("Resign");
  await ann.confirm("Cancel");
  await play(bo, ann, "g1f3");
  await ann.press("Resign");
  await ann.confirm("Resign");
  await bo.hasStatus(/You won\s+White wins: Black resigned/);
});

browserTest(
  "a player who stays away can be claimed against, and then replaced",
  async (site) => {
    const { white, black, room } = await site.game({ clock: fiveMinutes });
    await play(white, black, "e2e4 e7e5");
    await black.page.goto("about:blank");
    await white.hears("Bo has disconnected");
    await white.hasStatus(/keep waiting/);
    await black.enter(room);
    await white.sees("Bo is back");
    await white.hasStatus(/Your move/);

    await black.page.close();
    await white.press("Claim win");
    await white.hasStatus(/White wins: Black left the game/);

    const cy = await site.visitor({ name: "Cy" });
    await cy.enter(room);
    await cy.press("Play");
    await white.hears("The game has started");
    await white.sees("Cy");
  },
  shortGrace,
);

browserTest("a spectator is counted, and can look back without being pulled forward", async (site) => {
  const { white, black, room } = await site.game();
  await play(white, black, "e2e4 e7e5");
  const fan = await site.visitor();
  await fan.enter(room);
  await white.sees("1 watching");
  await fan.tap("g1");
  await fan.hasMarks("selected", []);

  await fan.press("Previous move");
  await play(white, black, "g1f3");
  await fan.hasMoves("e4 e5 Nf3");
  await fan.hasPiece("e7", "black pawn");
  await fan.hasPiece("f3", null);
  await fan.hasStatus(/earlier position/);
  await fan.press("Latest move");
  await play(black, white, "b8c6");
  await fan.hasPiece("c6", "black knight");

  await fan.page.close();
  await white.sees("0 watching");
});

browserTest("of two who race for the last seat, one sits and the other watches", async (site) => {
  const [host, ...guests] = await Promise.all(["Ann", "Bo", "Cy"].map((name) => site.visitor({ name })));
  const { name } = await site.createRoom(host);
  await Promise.all(guests.map((guest) => guest.enter(name)));
  const buttons = await Promise.all(guests.map((guest) => guest.button("Play").elementHandle()));
  await Promise.all(buttons.map((button) => button.evaluate((node) => node.click())));
  const seats = () =>
    Promise.all(guests.map(async (guest) => (await guest.region("Black").innerText()).includes("you")));
  await becomes(async () => (await seats()).sort(), [false, true]);
  await guests[(await seats()).indexOf(false)].hasStatus(/You are watching|disconnected/);
});

browserTest("chat reaches the room, can be muted, and cannot be used to coach", async (site) => {
  const { white, black, room } = await site.game({ white: phone });
  const fan = await site.visitor({ name: "Fan" });
  await fan.enter(room);
  const chatOf = (visitor) => visitor.region("Chat").innerText();

  await fan.say("play e4!");
  await fan.sees("play e4!");
  await black.say("<i>good luck</i>");
  await fan.sees("<i>good luck</i>");
  await white.sees("Bo says: <i>good luck</i>");
  assert.doesNotMatch(await chatOf(white), /play e4/);

  await white.press("Mute chat");
  await white.page.reload();
  await becomes(() => chatOf(white), /^Chat is muted.$/);
  await white.press("Unmute chat");
  await white.sees("good luck");
});

browserTest("a tap outside a dialog closes it, and does not reach the button beneath", async (site) => {
  const { white, black } = await site.game({ white: phone });
  await white.button("Draw").tap({ trial: true });
  const draw = await white.button("Draw").boundingBox();
  await white.press("Abort");
  const dialog = white.page.getByRole("dialog");
  // Its border stands in for its scrollbar, which a headless browser does not draw.
  const { x, y, height } = await dialog.boundingBox();
  await white.page.mouse.click(x + 0.5, y + height / 2);
  await white.confirm("Cancel");

  await white.press("Abort");
  await dialog.waitFor();
  await white.page.touchscreen.tap(draw.x + draw.width / 2, draw.y + draw.height / 2);
  await dialog.waitFor({ state: "detached" });
  await play(white, black, "e2e4");
  await black.hasStatus(/Your move/);
});
