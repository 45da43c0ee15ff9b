// Walks the main screens in a made-up language, to find text that did not come from the catalogue.
// People and rooms have Greek names here, so that they are not taken for such text.
// With CHESSROOM_LANGUAGE it walks them in a real one, for its translator: see docs/languages.md.

import assert from "node:assert/strict";
import { openPuzzle } from "./practice-support.js";
import { browserTest, phone } from "./support/index.js";
import { createTournament } from "./support/tournament.js";

const { reader, said, typed, faults } = await import(
  process.env.CHESSROOM_LANGUAGE ? "./support/translated.js" : "./support/pseudo.js"
);

const press = (visitor, key) => visitor.press(said(key));
const fill = (visitor, key, text) => visitor.field(said(key)).fill(text);

/** Waits for what the selector or the key's sentence shows, and checks the whole page. */
async function check(visitor, awaited, data = []) {
  if (/^\w+\.\w+$/.test(awaited)) await visitor.sees(said(awaited));
  else await visitor.page.locator(awaited).first().waitFor();
  assert.deepEqual(await faults(visitor, data, awaited), [], `at ${awaited}`);
}

const encodingNames = (visitor) =>
  visitor.page.locator("option").evaluateAll((all) => all.map(({ value }) => value));

async function type(visitor, move) {
  await fill(visitor, "board.typeAMove", typed(move));
  await visitor.page.keyboard.press("Enter");
}

browserTest("from a first visit to a finished game, every word is the catalogue's", async (site) => {
  const [ann, bo] = await Promise.all([reader(site), reader(site, { name: "Βο" })]);
  await ann.goto();
  await check(ann, "home.noOpenRoomsYet");
  await ann.page.locator(".start.computer").click();
  await ann.page.locator("summary").click();
  await ann.choose(said("setup.custom"));
  await check(ann, "setup.yourMinutes");
  await press(ann, "common.close");
  await ann.page.locator(".start.friend").click();
  await ann.choose("5+3");
  await ann.page
    .getByRole("group", { name: said("setup.yourColour") })
    .getByRole("radio")
    .first()
    .check();
  await ann.page.locator("summary").click();
  await fill(ann, "common.roomName", "Λέσχη");
  await ann.field(said("setup.listed")).check();
  await press(ann, "setup.createRoom");
  await fill(ann, "account.yourName", "α".repeat(99));
  await press(ann, "account.continue");
  await check(ann, "dialog .error");
  await fill(ann, "account.yourName", "Άννα");
  await press(ann, "account.continue");
  await check(ann, "room.inviteAFriend");

  await bo.goto();
  await check(bo, ".room-list .list-row");
  await bo.enter("Λέσχη");
  await check(bo, ".board-card");
  await press(bo, "room.play");
  await check(ann, "room.offerDraw");
  await type(bo, "e5");
  await check(bo, ".toasts p");
  await type(ann, "Ke2");
  await check(ann, ".toasts p");
  await fill(bo, "room.message", "Γεια");
  await press(bo, "room.send");
  await check(ann, ".chat-name");
  const size = ann.page.viewportSize();
  await ann.page.setViewportSize(phone.viewport);
  await ann.page.locator(".chat-button").click();
  await check(ann, ".chat-sheet");
  await press(ann, "common.close");
  await ann.page.setViewportSize(size);
  await press(bo, "room.offerDraw");
  await check(ann, "room.decline");
  await press(ann, "room.decline");
  for (const [i, move] of "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7".split(" ").entries()) {
    const mover = i % 2 ? bo : ann;
    await check(mover, ".status.good");
    await type(mover, move);
    for (const { page } of [ann, bo]) await page.locator("button.move").nth(i).waitFor();
  }
  await check(ann, "result.youWon");
  await check(bo, "result.youLost");

  await ann.page.locator(".account-button").click();
  await press(ann, "account.moveToAnotherDevice");
  const code = await ann.page.locator(".transfer-code").innerText();
  await check(ann, "dialog .share", [(await site.api("config")).version, code]);
  await bo.goto("games");
  await check(bo, "archive.finished");
  const { game } = await site.api("rooms/Λέσχη");
  await bo.goto(`game/${game.id}`);
  await check(bo, "result.youLost");
  await bo.link(said("common.review")).click();
  await bo.page.locator(".review-summary .blunder").click();
  await check(bo, "review.betterLine");
  await press(bo, "review.retryYourMistakes");
  await type(bo, "a6");
  await check(bo, ".retry-feedback.wrong");
});

browserTest("in quick pairing and the call to a game, every word is the catalogue's", async (site) => {
  const [ann, bo] = await Promise.all(["Άννα", "Βο"].map((name) => reader(site, { name })));
  await ann.goto();
  await ann.page.locator(".quick-clocks button").first().click();
  await ann.sees(said("home.searching"));
  await check(ann, "home.searching", [decodeURIComponent(ann.page.url().split("/").at(-1))]);
  await press(ann, "home.stopSearching");
  await site.createRoom(ann, { name: "Τραπέζι" });
  await bo.enter("Τραπέζι");
  await press(bo, "room.play");
  await check(ann, "summons.goToGame");
});

browserTest("on the pages for learning, every word is the catalogue's", async (site) => {
  const ann = await reader(site, { name: "Άννα" });
  await ann.goto("lessons/stalemate#3");
  await check(ann, ".exercise.open");
  await type(ann, "Ka6");
  await check(ann, "lessons.wrongStalemated");
  await type(ann, "c8=Q");
  await check(ann, "lessons.solvedMate");
  await ann.goto("lessons");
  await check(ann, ".lesson-tile");
  await ann.goto("analysis?moves=e2e4+d7d5+e4d5");
  await check(ann, ".engine-line");
  await press(ann, "common.share");
  await check(ann, "analysis.copyPgn");
  await press(ann, "common.close");
  await press(ann, "analysis.comment");
  await check(ann, "analysis.yourComment");
  await press(ann, "common.close");
  await press(ann, "analysis.editPosition");
  await press(ann, "analysis.clearBoard");
  await check(ann, ".editor-card .error");

  await ann.goto("import");
  await fill(ann, "import.orPastePgn", "1. e4 e5 *\n\n1. e4 e4 *\n");
  await check(ann, "import.dropHere", await encodingNames(ann));
  await press(ann, "common.import");
  await check(ann, ".import-errors li");

  await ann.goto("think");
  await ann.page.locator(".tree-node.cut").first().click();
  await check(ann, ".tree-cutoff");
  await ann.page.locator(".tree-leaves .tree-node.best").first().click();
  await check(ann, "think.total");

  await ann.goto("watch");
  await check(ann, "watch.startWatching");
  await press(ann, "watch.startWatching");
  await ann.button(said("watch.step")).waitFor();
  await check(ann, "watch.step", [decodeURIComponent(ann.page.url().split("/").at(-1))]);
  await ann.goto("games");
  await check(ann, "game.inProgress");
});

browserTest("in puzzles and progress, every word is the catalogue's", async (site) => {
  const ann = await reader(site, { name: "Άννα" });
  await ann.goto("puzzles?mistakes");
  await check(ann, "puzzles.noMistakes");
  await ann.goto("puzzles?theme=mateIn1");
  await check(ann, ".solver.asking");
  await ann.page.locator(".solver[data-busy=false] .button").click();
  await check(ann, "puzzles.hint");
  await type(ann, (await openPuzzle(site, ann, "mateIn1")).solution[0]);
  await check(ann, "puzzles.next");
  await ann.goto("progress");
  await check(ann, "progress.byTheme");
});

browserTest("in a tournament, every word is the catalogue's", async (site) => {
  const [coach, ann] = await Promise.all([
    reader(site, { name: "Κόουτς", host: true }),
    reader(site, { name: "Άννα" }),
  ]);
  await coach.goto("tournaments/new");
  await check(coach, ".advice");
  const settings = { name: "Κύπελλο", format: "swiss", rounds: 2, overTheBoard: true };
  const cup = await createTournament(site, coach, settings, [await site.visitor({ name: "Βο" })]);
  await coach.goto("tournaments");
  await check(coach, "tournament.notStarted");
  await ann.goto(cup.path);
  await check(ann, "tournament.wantToPlay");
  await press(ann, "tournament.join");
  await check(ann, "tournament.youAreIn");

  const open = async (opener, awaited) => {
    await coach.page.locator(opener).first().click();
    await check(coach, awaited);
    await press(coach, "common.close");
  };
  await coach.goto(cup.path);
  await open(".desk-step button", "tournament.noDeviceHint");
  await open(".entrants button", "tournament.hasNoDevice");
  await coach.page.locator(".desk-step .primary").click();
  await open(".preview-boards button", ".picked");
  await cup.change("PUT", "/rounds/1");
  await check(ann, ".your-part.urgent");
  await open(".pairing", "tournament.someoneMissing");
  await open(".tournament-heading button:last-of-type", "tournament.deleteIt");
  await cup.change("POST", "/rounds/1/boards/1/restart");
  await check(ann, ".tournament-strip");

  await cup.change("PUT", "/rounds/1/boards/1", { result: "1-0" });
  await cup.change("POST", "/finish");
  await coach.field(said("tournament.crosstable")).check();
  await open(".standings button", ".scorecard");
  await coach.goto(`${cup.path}?print`);
  for (const sheet of ["tournament.standings", "tournament.pairings", "tournament.slips"]) {
    await coach.choose(said(sheet));
    await check(coach, ".paper bdi");
  }
});

browserTest("where a page cannot be shown, every word is the catalogue's", async (site) => {
  const ann = await reader(site);
  for (const [path, key] of [
    ["nowhere", "app.missingTitle"],
    ["room/Πουθενά", "room.missingTitle"],
    ["tournament/0", "tournament.missingTitle"],
    ["game/0", "archive.missingTitle"],
    ["analysis?fen=8/8/8", "analysis.failed"],
    ["transfer#0", "transfer.intro"],
  ]) {
    await ann.goto(path);
    await check(ann, key);
  }
  await press(ann, "transfer.bringMyGamesHere");
  await check(ann, "transfer.linkUsed");
});

browserTest(
  "on the host's page, and behind its switches, every word is the catalogue's",
  async (site) => {
    const [coach, bo] = await Promise.all([
      reader(site, { name: "Κο", host: true }),
      reader(site, { name: "Βο" }),
    ]);
    await coach.goto("host");
    await check(coach, "host.nobodyYet");
    await coach.page.getByRole("radio").nth(1).check();
    await bo.goto(`room/${(await site.createRoom(bo, { name: "λέσχη" })).name}`);
    await press(bo, "phrase.goodLuck");
    await coach.goto("host/chat");
    await coach.sees(said("phrase.goodLuck"));
    await check(coach, "host.recentChat");
    await coach.page.locator("button.list-row").click();
    await check(coach, "host.mutedHint");
    await coach.goto("host/rooms");
    await check(coach, ".host-room");
    await coach.goto("host/join");
    await press(coach, "host.help");
    const address = await coach.page.locator(".join-address").innerText();
    await check(coach, "host.helpWifi", [address]);
    await coach.goto("host/setup");
    await check(coach, "host.backupText");
    await coach.goto("host");
    await coach.page.getByRole("switch", { name: said("host.membersOnly") }).click();
    await check(bo, "app.membersOnlyGuest");
  },
  { store: "sqlite" },
);

browserTest(
  "among members, cards and the door, every word is the catalogue's",
  async (site) => {
    const [coach, child] = await Promise.all([reader(site, { name: "Κο", host: true }), reader(site)]);
    await coach.goto("host/members");
    await fill(coach, "members.classList", "Λι, Άννα\nΒο\nΒο\n12");
    await check(coach, "members.addText");
    await press(coach, "members.check");
    await check(coach, "members.rowTwin");
    await coach.page.locator(".name-check + * .primary").click();
    await coach.sees(said("members.cardsOnce"));
    await check(coach, ".member-card", await coach.page.locator(".member-card :is(b, code)").allInnerTexts());
    await coach.page.goBack();
    await press(coach, "members.openDoor");
    await coach.field(said("members.everyone")).check();
    await check(coach, "members.doorPickText");
    await coach.page.locator("dialog .primary").click();
    const code = await coach.page.locator(".typed-code").innerText();
    await check(coach, "members.notYet", [code]);
    await child.goto(`door#${code.replaceAll(" ", "")}`);
    await child.press("Άννα Λι");
    await check(child, "members.isThisYou");
  },
  { store: "sqlite" },
);

browserTest("changing player, signing in and being blocked are in the catalogue", async (site) => {
  const ann = await reader(site, { name: "Ανν" });
  await ann.goto("#card=WRONG");
  await check(ann, ".gate .primary");
  await ann.page.locator(".gate .primary").click();
  await check(ann, ".gate .error");
  await press(ann, "common.cancel");
  await press(ann, "account.notYou");
  await check(ann, "dialog .primary");
  await press(ann, "account.signOut");
  await check(ann, ".person");
  await press(ann, "account.haveCode");
  await check(ann, "account.codeHint");
  await ann.page.locator("dialog .person").click();
  await ann.button(said("account.notYou")).waitFor();
  site.server.admin("block", ann.id);
  await check(ann, "account.blockedText");
});

browserTest("on one device and in a daily game, every word is the catalogue's", async (site) => {
  const ann = await reader(site, { name: "Άννα" });
  await ann.goto();
  await ann.page.locator(".start.device").click();
  await ann.page.locator(".two-names input").last().fill("Βο");
  await check(ann, "setup.giveOdds");
  await press(ann, "setup.startGame");
  await press(ann, "room.offerDraw");
  await check(ann, "room.bothMustAgree");

  await ann.goto();
  await ann.page.locator(".start.friend").click();
  await ann.choose(said("setup.aMoveADay"));
  await check(ann, "setup.daysHint");
  await site.createRoom(ann, { name: "Ημέρες", clock: { daysPerMove: 3 } });
  await ann.enter("Ημέρες");
  await check(ann, "daily.sendTheInvitation");
});

browserTest(
  "making, sending and solving a coach's set are in the catalogue",
  async (site) => {
    const [coach, child] = await Promise.all([
      reader(site, { name: "Κο", host: true }),
      reader(site, { name: "Βο" }),
    ]);
    await coach.goto("host/sets");
    await coach.page.locator(".set-source").last().click();
    await fill(coach, "sets.orPaste", "1. e4 e5 *");
    await press(coach, "sets.make");
    await check(coach, ".set-report");
    await press(coach, "common.close");
    await coach.page.locator(".set-source").first().click();
    await check(coach, "sets.howHard");
    await press(coach, "sets.make");
    await press(coach, "sets.send");
    await coach.button(said("sets.takeBack")).waitFor();
    await child.goto("sets");
    await check(child, ".set-given");
    await child.page.locator(".set-given").click();
    await child.page.locator(".set-numbers").waitFor();
    await check(coach, ".set-grid");
    await coach.goto("host/position");
    await press(coach, "sets.toAnswer");
    await check(coach, ".set-answer + .row");
  },
  { store: "sqlite" },
);

browserTest("the pages for bots and challenges take every word from the catalogue", async (site) => {
  const ann = await reader(site, { name: "Άννα" });
  const bot = await site.api("me/bots", { token: ann.token, body: { name: "Τάλως" } });
  await site.api("challenges", { token: bot.token, body: { player: ann.id, color: "white" } });
  await ann.goto("bots");
  await ann.sees(said("challenges.decline"));
  await check(ann, "bots.noMishaps");
  await ann.goto("challenge");
  await ann.sees(said("challenges.open"));
  await check(ann, "challenges.allow");
});
