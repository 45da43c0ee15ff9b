import assert from "node:assert/strict";
import { becomes, browserTest, phone } from "./support/index.js";
import { Visitor } from "./support/visitor.js";

async function secondTab(visitor, path = "") {
  const tab = new Visitor(await visitor.context.newPage(), visitor.home, visitor.touch);
  await tab.goto(path);
  return tab;
}

/** Signs the player out. They are at the lobby, and have no way back. */
async function leave(visitor, how = "New player") {
  await visitor.press("Not you?");
  await visitor.confirm(how);
  await visitor.button("Settings").waitFor();
}

async function joinAs(visitor, name) {
  await visitor.press("I have a card or code");
  await visitor.press("I am new here");
  await visitor.giveName(name);
  await visitor.sees(`Playing as ${name}`);
}

async function typeCode(visitor, code) {
  await visitor.field("Card or code").fill(code);
  await visitor.press("Sign in");
}

async function newCard(site, name) {
  const coach = await site.visitor({ name: "Coach", host: true });
  const { members } = await site.api("host/members", { token: coach.token, body: { text: name } });
  return members[0].card;
}

const sessionCookie = async ({ context }) =>
  (await context.cookies()).find(({ name }) => name === "chessroom_session");

browserTest("after Not you?, no window keeps the seat, the token or the work", async (site) => {
  const { white: ann, black } = await site.game();
  const lobby = await secondTab(ann, "analysis");
  await lobby.move("e2e4");
  await lobby.hasMoves("1. e4");
  await lobby.link("Play").click();
  await leave(lobby);
  await becomes(() => lobby.page.evaluate(() => document.activeElement.tagName), "MAIN");
  await ann.sees("Sit down and play");
  await black.hasStatus(/Ann is disconnected/);
  await assert.rejects(site.api("me", { token: ann.token }), /401/);

  await lobby.back();
  await becomes(() => lobby.page.url(), lobby.home);
  await lobby.sees("Sit down and play");
});

browserTest("a window that missed the change cannot act as the next player", async (site) => {
  const [ann, bo] = await Promise.all([site.visitor({ name: "Ann" }), site.visitor({ name: "Bo" })]);
  // Any request would tell the page of the change, so it comes after the last of them.
  const answerTo = (route) => ann.page.waitForResponse((answer) => answer.url().endsWith(route));
  const opened = ann.page.waitForEvent("websocket", (socket) => socket.url().includes("/me/ws"));
  await Promise.all([opened.then(() => answerTo("/me")), ann.goto("import")]);
  await Promise.all([answerTo("/people"), ann.press("Ann: settings")]);
  await ann.field("Your name").fill("Annie");
  await ann.context.addCookies([await sessionCookie(bo)]);
  await ann.press("Rename");
  await ann.sees("Playing as Bo");
  assert.equal((await site.api("me", { token: bo.token })).player.name, "Bo");
});

browserTest("a family's tablet remembers those who ask, and switches between them", async (site) => {
  const tablet = await site.visitor({ name: "Ann", ...phone });
  await tablet.goto();
  await tablet.press("Not you?");
  await tablet.sees(/lost for good/);
  await tablet.checkAccessibility();
  await tablet.confirm("Remember Ann and go on");
  await tablet.sees("Who’s playing?");
  await joinAs(tablet, "Bo");
  await tablet.press("Bo: settings");
  await tablet.field("Remember me on this device").check();
  await tablet.button("Forget Ann").waitFor();
  await tablet.press("Close");

  await tablet.press("Not you?");
  await tablet.button("Ann").waitFor();
  await tablet.confirm("Ann");
  await tablet.sees("Playing as Ann");
  await leave(tablet, "Sign out");
  await tablet.button("Bo").waitFor();
  await tablet.checkAccessibility();
  assert.equal(await tablet.page.evaluate(() => document.cookie), "");

  await tablet.press("Bo");
  await tablet.press("Bo: settings");
  await tablet.press("Forget Ann");
  await tablet.confirm("Forget");
  await tablet.button("Forget Ann").waitFor({ state: "detached" });
});

browserTest("a card's link signs in, after asking, and only until the child walks away", async (site) => {
  const card = await newCard(site, "Mia");
  const tablet = await site.visitor({ name: "Ann" });
  await tablet.page.clock.install();
  await tablet.goto(`#card=${card}`);
  await tablet.button("Stay as Ann").waitFor();
  assert.equal(tablet.page.url(), tablet.home);
  await tablet.press("Forget Ann");
  await tablet.sees("Playing as Mia");
  assert.equal((await sessionCookie(tablet)).expires, -1);
  await tablet.page.clock.fastForward("46:00");
  await tablet.button("Settings").waitFor();
  assert.equal(await sessionCookie(tablet), undefined);

  await tablet.goto(`#card=${card}`);
  await tablet.sees("Playing as Mia");
  await tablet.page.close();
  await tablet.page.clock.fastForward("03:00");
  await (await secondTab(tablet)).button("I have a card or code").waitFor();
});

browserTest("no way in loses a guest without asking, not even a blocked one", async (site) => {
  const card = await newCard(site, "Kim");
  const [ann, bo] = await Promise.all([site.visitor({ name: "Ann" }), site.visitor({ name: "Bo" })]);
  await ann.goto("host");
  await typeCode(ann, card);
  await ann.confirm("Remember Ann and go on");
  await ann.sees("Playing as Kim");

  site.server.admin("block", bo.id);
  await bo.goto(`#card=${card}`);
  await bo.press("Remember them and go on");
  await bo.sees("Playing as Kim");
  await leave(bo, "Sign out");
  await bo.button("Bo").waitFor();
});

browserTest("a host's link asks for a name only if nobody is signed in", async (site) => {
  const [stranger, ann] = await Promise.all([site.visitor(), site.visitor({ name: "Ann" })]);
  const fragment = () => String(site.server.admin("host-link")).match(/#host=\S+/)[0];
  await stranger.goto(fragment());
  await stranger.press("Cancel");
  await stranger.page.reload();
  await stranger.sees("Sit down and play");
  await stranger.goto(fragment());
  await stranger.field("Your name").waitFor();
  await stranger.page.reload();
  await stranger.giveName("Coach");
  await ann.goto(fragment());
  await ann.button("Make Ann a host").waitFor();
  await ann.press("Make Ann a host");
  for (const { page, home } of [stranger, ann]) await becomes(() => page.url(), `${home}host`);
  assert.ok((await site.api("me", { token: ann.token })).host);
});

browserTest(
  "the gate takes a typed code, and its second tab keeps the first one's player",
  async (site) => {
    const [laptop, icon] = await Promise.all([site.visitor(), site.visitor(phone)]);
    await laptop.goto();
    const other = await secondTab(laptop);
    await other.field("Your name").fill("Typed too late");
    await laptop.field("Access code").fill("rook");
    await laptop.giveName("Ann");
    await other.sees("Playing as Ann");

    await laptop.press("Ann: settings");
    await laptop.press("Move to another device");
    const code = await laptop.page.locator(".transfer-code").innerText();
    await icon.goto();
    await icon.press("I have a card or code");
    await typeCode(icon, "AAAAA AAAAA");
    await icon.sees("That code did not work");
    await icon.checkAccessibility();
    await typeCode(icon, code.toLowerCase());
    await icon.sees("Playing as Ann");

    const token = (await sessionCookie(laptop)).value;
    const { name, game } = await site.createRoom({ token });
    await laptop.enter(name);
    await laptop.sees("This link holds the access code");
    await laptop.goto(`game/${game.id}`);
    await laptop.press("Copy link");
    await laptop.press("Ann: settings");
    await laptop.field("Your name").fill("");
    await laptop.page.keyboard.press("ControlOrMeta+V");
    assert.equal(await laptop.field("Your name").inputValue(), `${laptop.home}game/${game.id}`);
  },
  { flags: ["--access-code", "rook"] },
);

browserTest(
  "a rename, block or erasure shows at once, and a block leaves the device of use",
  async (site) => {
    const card = await newCard(site, "Leo");
    const { white, black, gameId } = await site.game({ black: phone });
    await black.goto();
    await black.sees("Playing as Bo");
    site.server.admin("rename", black.id, "Bob");
    await black.button("Bob: settings").waitFor();

    site.server.admin("block", black.id);
    await black.sees("You cannot play here");
    await black.checkAccessibility();
    await white.hasStatus(/Your opponent cannot come back/);
    await white.page.getByRole("button", { name: /^Claim/ }).click();
    await white.hasStatus(/You won/);
    await black.field("Remember me on this device").check();
    await typeCode(black, card.toLowerCase());
    await black.confirm("Remember them and go on");
    await black.sees("Playing as Leo");
    assert.ok((await sessionCookie(black)).expires > 0);
    await leave(black, "Sign out");
    for (const name of ["Leo", "Bob"]) await black.button(name).waitFor();

    const reader = await site.visitor();
    await reader.goto(`game/${gameId}`);
    await reader.sees("Bob");
    site.server.admin("erase", black.id);
    await reader.sees("Former player");
  },
);

browserTest("a rename that comes just before the page's sockets open is shown", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  const { game } = await site.createRoom(ann, { computer: { level: 1 } });
  let open;
  const renamed = new Promise((resolve) => {
    open = resolve;
  });
  await ann.page.routeWebSocket(/\/ws/, async (socket) => {
    await renamed;
    socket.connectToServer();
  });
  await ann.goto(`game/${game.id}`);
  await ann.sees("Ann");
  site.server.admin("rename", ann.id, "Anna");
  open();
  await ann.button("Anna: settings").waitFor();
});

browserTest(
  "after a base path is added, the old address leads on and Not you? holds",
  async (site) => {
    const ann = await site.visitor({ name: "Ann" });
    const cookie = await sessionCookie(ann);
    await ann.context.clearCookies();
    await ann.context.addCookies([{ ...cookie, path: "/" }]);
    await ann.goto("/");
    await ann.sees("Playing as Ann");
    await leave(ann);
    assert.deepEqual(await ann.context.cookies(), []);
  },
  { basePath: "/chess" },
);
