// Which language the page is in, and what people with different ones see of each other.

import assert from "node:assert/strict";
import { readCatalogues } from "../scripts/build/catalogue.js";
import { becomes, browserTest, phone } from "./support/index.js";
import * as pseudo from "./support/pseudo.js";
import { createTournament } from "./support/tournament.js";

const { catalogues } = readCatalogues();

/** What a language shows for a key that takes no arguments. */
const said = (language, key) => catalogues.get(language)[key][0].value;

const isHome = (visitor, language) => visitor.sees(said(language, "home.sitDownAndPlay"));

const isLeftOf = async (first, second) => (await first.boundingBox()).x < (await second.boundingBox()).x;

/** Some words of an element's text, in the order in which they are drawn from left to right. */
const asDrawn = (locator, words) =>
  locator.evaluate((node, words) => {
    const text = document.createTreeWalker(node, NodeFilter.SHOW_TEXT).nextNode();
    const leftOf = (word) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(word));
      range.setEnd(text, text.data.indexOf(word) + word.length);
      return range.getBoundingClientRect().left;
    };
    return words.sort((a, b) => leftOf(a) - leftOf(b));
  }, words);

async function pick(visitor, option) {
  await visitor.page.locator(".language-button").click();
  await visitor.page.getByRole("radio", { name: option, exact: true }).click();
}

async function switchTo(visitor, language) {
  await pick(visitor, said(language, "language.name"));
  await visitor.sees(said(language, "language.modelMade"));
  await visitor.press(said(language, "common.close"));
}

/** Stops the next request to an address. held resolves to its route, to continue or abort. */
async function holdNext({ page }, address) {
  let hold;
  const held = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route(address, (route) => (hold ? hold(route) : route.continue()));
  held.then(() => {
    hold = undefined;
  });
  return { held };
}

/** Plays moves in UCI by turns, whatever the players read. */
async function play(players, moves) {
  for (const [ply, uci] of moves.split(" ").entries()) {
    const mover = players[ply % 2];
    await mover.page.locator(".status.good").waitFor();
    await mover.move(uci);
    for (const { page } of players) await page.locator("button.move").nth(ply).waitFor();
  }
}

browserTest("the page follows the browser, and is in English where it has no better", async (site) => {
  for (const [locale, language] of [
    ["es-MX", "es"],
    ["pt-PT", "pt"],
    ["zh-CN", "zh"],
    ["ar-EG", "ar"],
    ["fi-FI", "en"],
  ]) {
    const ann = await site.visitor({ locale });
    await ann.goto();
    await isHome(ann, language);
    const root = await ann.page.locator("html").evaluate(({ lang, dir }) => ({ lang, dir }));
    assert.deepEqual(root, { lang: language, dir: language === "ar" ? "rtl" : "ltr" });
  }
});

browserTest("only one language is fetched, and a feature's words only when it is shown", async (site) => {
  const ann = await pseudo.reader(site);
  await ann.goto();
  await ann.sees(pseudo.said("home.sitDownAndPlay"));
  assert.deepEqual(ann.fetched, ["el-main"]);
  await ann.link(pseudo.said("app.tools")).click();
  await ann.sees(pseudo.said("directory.importText"));
  assert.deepEqual(await pseudo.faults(ann), []);
  await ann.page.locator("a[href=import]").click();
  await ann.sees(pseudo.said("import.dropHere"));
  assert.deepEqual(ann.fetched, ["el-main", "el-directory", "el-import"]);
});

browserTest("text and attributes that bypass the catalogue are found", async (site) => {
  const ann = await pseudo.reader(site);
  await ann.goto();
  await ann.sees(pseudo.said("home.sitDownAndPlay"));
  await becomes(() => ann.page.title(), pseudo.said("app.chessroom"));
  assert.deepEqual(await pseudo.faults(ann), []);
  await ann.page.locator("h1").evaluate((heading) => {
    heading.append(" or watch");
    heading.setAttribute("aria-label", "Greeting");
    document.title = "Lobby";
  });
  assert.deepEqual(await pseudo.faults(ann), ["Lobby", "Greeting", " or watch"]);
});

browserTest("a choice overrides the browser, in every window and after a reload", async (site) => {
  const ann = await site.visitor({ name: "Ann", locale: "fr-FR" });
  await ann.goto();
  const second = await ann.context.newPage();
  await second.goto(ann.home);
  await second.getByText(said("fr", "home.sitDownAndPlay")).waitFor();

  await switchTo(ann, "ru");
  await isHome(ann, "ru");
  await second.getByText(said("ru", "home.sitDownAndPlay")).waitFor();

  const fetched = [];
  await second.close();
  ann.page.on("request", (request) => fetched.push(...(request.url().match(/words-\w+/) ?? [])));
  await ann.page.reload();
  await isHome(ann, "ru");
  assert.deepEqual(new Set(fetched), new Set(["words-ru"]));

  await pick(ann, said("ru", "language.browsers"));
  await isHome(ann, "fr");
});

browserTest("a language that cannot be fetched changes nothing, and can be tried again", async (site) => {
  const ann = await site.visitor();
  await ann.goto();
  await ann.page.route("**/assets/words-de-*", (route) => route.abort());
  await pick(ann, "Deutsch");
  await ann.sees(said("en", "app.partFailedText"));
  await ann.page.getByRole("radio", { name: said("en", "language.browsers"), checked: true }).waitFor();
  await ann.page.unrouteAll();
  await ann.page.getByRole("radio", { name: "Deutsch" }).click();
  await isHome(ann, "de");
});

browserTest("a child's language is not the next child's, and comes back with them", async (site) => {
  const tablet = await site.visitor({ name: "Ann" });
  await tablet.goto();
  await tablet.button("Not you?").waitFor();
  await switchTo(tablet, "zh");
  await tablet.press(said("zh", "account.notYou"));
  await tablet.page.getByRole("dialog").locator(".primary", { hasText: "Ann" }).click();
  await tablet.page.locator(".person").waitFor();
  await isHome(tablet, "en");
  await tablet.page.locator(".person").click();
  await isHome(tablet, "zh");
});

browserTest("a game in Spanish against Arabic, with phrases that each can read", async (site) => {
  const abuela = await site.visitor({ name: "Abuela", locale: "es-MX" });
  const layla = await site.visitor({ name: "ليلى", locale: "ar", ...phone });
  const { name } = await site.createRoom(abuela, { clock: { initialMs: 600_000, incrementMs: 0 } });
  await Promise.all([abuela.enter(name), layla.enter(name)]);
  await layla.press(said("ar", "room.play"));

  await abuela.press(said("es", "room.phrases"));
  await abuela.press(said("es", "phrase.goodLuck"));
  await layla.hears(said("ar", "phrase.goodLuck"));
  await abuela.sees(said("es", "phrase.goodLuck"));

  await play([abuela, layla], "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
  await abuela.sees(said("es", "result.youWon"));
  await layla.sees(said("ar", "result.youLost"));
  await abuela.sees(said("es", "opening.bishopsOpening"));

  // Black has the h-file on the left and the first move before the second, as in any language.
  const moves = layla.page.locator("button.move");
  assert.ok(await isLeftOf(layla.square("h8"), layla.square("a8")));
  assert.ok(await isLeftOf(moves.nth(0), moves.nth(1)));
  assert.ok(await isLeftOf(layla.page.locator(".menu-button"), layla.page.locator(".brand")));
  await layla.checkAccessibility();
});

browserTest("a game goes on through a change of language, and reads as after a reload", async (site) => {
  const { white: ann, black: bo } = await site.game();
  await play([ann, bo], "e2e4 c7c5");
  await ann.hears("c5");
  await switchTo(ann, "de");
  await ann.page.locator("[role=log] [lang=en][dir=ltr]", { hasText: "c5" }).waitFor({ state: "attached" });
  const read = async () => {
    await ann.sees(said("de", "opening.sicilianDefense"));
    await ann.page.locator(".status.good").waitFor();
    return [await ann.page.title(), await ann.page.locator(".game-layout").ariaSnapshot()];
  };
  const switched = await read();
  await ann.page.reload();
  await becomes(read, switched);
});

browserTest(
  "a name that the page makes up in Arabic is one that the server takes",
  async (site) => {
    const coach = await site.visitor({ name: "Coach", host: true, locale: "ar" });
    await coach.goto("host/sets");
    await coach.page.locator(".set-source").first().click();
    const themes = coach.page.locator(".set-themes input");
    await themes.nth(0).check();
    await themes.nth(1).check();
    await coach.press(said("ar", "sets.make"));
    await coach.button(said("ar", "sets.send")).waitFor();
  },
  { store: "sqlite" },
);

browserTest("a menu that is slow to come, or does not, leaves the page as it was", async (site) => {
  const ann = await site.visitor({ name: "Ann", ...phone });
  await ann.goto();
  await isHome(ann, "en");
  const globe = ann.page.locator(".language-button");
  const place = await globe.boundingBox();
  const words = await holdNext(ann, "**/assets/words-en-settings-*");
  await globe.tap();
  const request = await words.held;
  await ann.page.locator("header").getByText(said("en", "common.loading")).waitFor();
  assert.deepEqual(await globe.boundingBox(), place);

  await request.abort();
  await ann.page.getByRole("dialog", { name: said("en", "app.partFailedTitle") }).waitFor();
  await ann.press("Close");
  await switchTo(ann, "de");
});

browserTest("a browser whose language tag is malformed still gets its language", async (site) => {
  const ann = await site.visitor();
  await ann.context.addInitScript(() =>
    Object.defineProperty(navigator, "languages", { value: ["C", "de-DE@posix"] }),
  );
  await ann.goto();
  await isHome(ann, "de");
});

browserTest("a choice whose words are slow to come outlasts a renewal of the session", async (site) => {
  const ann = await site.visitor({ name: "Ann" });
  await ann.goto();
  const words = await holdNext(ann, "**/assets/words-de-main-*");
  await pick(ann, "Deutsch");
  const request = await words.held;
  await site.api("me", { token: ann.token, method: "PATCH", body: { name: "Anna" } });
  await ann.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await ann.page.locator(".account-button", { hasText: "Anna" }).waitFor();
  await request.continue();
  await isHome(ann, "de");
});

browserTest("a refusal on the screen follows a change of language", async (site) => {
  const ann = await site.visitor();
  await ann.goto("analysis?fen=8/8/8");
  await ann.sees("8 ranks");
  await switchTo(ann, "de");
  await ann.sees("8 Reihen");

  await ann.goto("transfer#0");
  await ann.press(said("de", "transfer.bringMyGamesHere"));
  await ann.sees(said("de", "transfer.linkUsed"));
  await switchTo(ann, "fr");
  await ann.sees(said("fr", "transfer.linkUsed"));
});

browserTest(
  "in Arabic, White is on the side of a result's first number, and a typed move is not turned",
  async (site) => {
    const coach = await site.visitor({ name: "Coach", host: true, locale: "ar" });
    const cup = await createTournament(site, coach, { format: "roundRobin", overTheBoard: true }, [
      "Ann",
      "ليلى",
    ]);
    await cup.change("PUT", "/rounds/1");
    await coach.goto(cup.path);
    const [sides, results] = [".pairing .side", ".quick-result button"].map((all) => coach.page.locator(all));
    assert.ok(await isLeftOf(sides.first(), sides.last()));
    assert.ok(await isLeftOf(results.getByText("1–0"), results.getByText("0–1")));

    await coach.goto("analysis");
    const field = coach.field(said("ar", "board.typeAMove"));
    await field.fill("حf3+");
    const flow = (node) => [getComputedStyle(node).direction, getComputedStyle(node).unicodeBidi];
    assert.deepEqual(await field.evaluate(flow), ["ltr", "normal"]);
  },
);

browserTest(
  "an imported game has White first whatever the names, and a bad one is not counted",
  async (site) => {
    const pgn = '[White "ليلى"]\n[Black "عمر"]\n\n1. e4 e5 1-0\n\n[White "Ann"]\n\n1. e4 e4 *\n';
    for (const locale of ["ar", "en"]) {
      const ann = await site.visitor({ locale });
      await ann.goto("import");
      await ann.field(said(locale, "import.orPastePgn")).fill(pgn);
      await ann.press(said(locale, "common.import"));
      assert.deepEqual(await asDrawn(ann.page.locator(".import-game strong"), ["عمر", "ليلى"]), [
        "ليلى",
        "عمر",
      ]);
      if (locale === "en") await ann.hears("Found 1 game. 1 game could not be read.");
    }
  },
);

browserTest("the caption of a wall's QR code fits beside it in Portuguese", async (site) => {
  const coach = await site.visitor({ name: "Coach", host: true, locale: "pt" });
  const settings = { format: "roundRobin", overTheBoard: true, closed: true };
  const cup = await createTournament(site, coach, settings, ["Ann", "Bo"]);
  await cup.change("PUT", "/rounds/1");
  await coach.goto(`${cup.path}/wall`);
  await coach.page.locator(".wall-standings").waitFor();
  await coach.sees(said("pt", "wall.scanToFollow"));
  const beyond = (node) => node.scrollWidth - node.clientWidth;
  assert.equal(await coach.page.locator(".wall-invitation").evaluate(beyond), 0);
});
