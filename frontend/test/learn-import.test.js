import assert from "node:assert/strict";
import { badGame, checkFit, download, hasVariations, operaGame, paste, shortGame } from "./learn-support.js";
import { becomes, browserTest, phone } from "./support/index.js";

const listed = (visitor) => visitor.region("Imported games").locator("ol button");

async function chooseFile(visitor, buffer) {
  const [chooser] = await Promise.all([
    visitor.page.waitForEvent("filechooser"),
    visitor.press("Choose a file"),
  ]);
  await chooser.setFiles({ name: "games.pgn", mimeType: "application/x-chess-pgn", buffer });
}

browserTest(
  "a pasted game opens with its comments, signs and variations, and is saved with them",
  async (site) => {
    const ann = await site.visitor();
    await paste(ann, operaGame);
    await hasVariations(
      ann,
      /^1\. e4 e5 2\. Nf3 d6 3\. d4 Bg4\?! This gives up the bishop pair\. \(3… exd4 4\. Nxd4 \(4\. Qxd4 Nc6\) 4… Nf6\) 4\. dxe5.*Rd8# 1-0$/,
    );
    await ann.sees("Paul Morphy");
    await ann.press("4. queen takes d4");
    await ann.hasPiece("d4", "white queen");
    await ann.press("Share");
    const saved = await download(ann, "Download");
    assert.match(
      saved,
      /Bg4(\?!| \$6) \{ ?This gives up the bishop pair\. ?\} \(3\.\.\. exd4 4\. Nxd4 \(4\. Qxd4/,
    );
  },
);

browserTest("a file of many games is a list to search, which names its bad game", async (site) => {
  const ann = await site.visitor(phone);
  await ann.goto("import");
  const odd = shortGame.replace("Ann", "Réti <b>");
  await chooseFile(
    ann,
    Buffer.from(`\ufeff${[badGame, odd, ...Array(120).fill(operaGame)].join("\n")}`, "utf16le"),
  );
  await ann.sees("121 games");
  await ann.sees(/game 1, line 5, at "Nf9"/);
  assert.equal(await listed(ann).count(), 100);
  await ann.press("Show more (21 left)");
  await becomes(() => listed(ann).count(), 121);

  await ann.field("Find a player, event or year").fill("nobody");
  await ann.sees("No game matches");
  await ann.field("Find a player, event or year").fill("friday réti");
  await becomes(() => listed(ann).locator("strong").allTextContents(), ["Réti <b> – Bo"]);
  await ann.checkAccessibility();
  await checkFit(ann);
  await listed(ann).tap();
  await hasVariations(ann, "1. f3 e5 2. g4 Qh4# 0-1");
  await ann.back();
  await ann.sees("121 games");
});

browserTest("the search needs no accents, and Back and a reload return to it and its place", async (site) => {
  const ann = await site.visitor(phone);
  await ann.goto("import");
  const reti = shortGame.replace("Ann", "Réti").replace("Bo", "Sørensen");
  await chooseFile(ann, Buffer.from([operaGame, ...Array(130).fill(reti)].join("\n")));
  const search = ann.field("Find a player, event or year");
  await search.fill("Morphy – Duke");
  await becomes(() => listed(ann).count(), 1);
  await search.fill("reti - sorensen");
  await ann.press("Show more (30 left)");
  const game = listed(ann).nth(115);
  await game.scrollIntoViewIfNeeded();
  const top = async () => (await game.boundingBox()).y;
  const before = await top();
  await game.tap();
  await hasVariations(ann, /Qh4#/);

  for (const comeBack of [() => ann.back(), () => ann.page.reload()]) {
    await comeBack();
    await becomes(top, before);
    assert.equal(await search.inputValue(), "reti - sorensen");
  }
  await ann.press("Import another");
  await ann.sees("Drop a PGN file here");
  await ann.back();
  await becomes(() => listed(ann).count(), 130);
});

browserTest("choosing an encoding reads the same file again", async (site) => {
  const ann = await site.visitor(phone);
  await ann.goto("import");
  const tal = "\xd2\xe0\xeb\xfc";
  const file = Buffer.from(`[White "${tal}"] [Black "Bo"] 1. e4 {${tal}} *`, "latin1");
  const names = () => listed(ann).locator("strong").allTextContents();
  await chooseFile(ann, file);
  await ann.sees(/was read as Western European/);
  await becomes(names, ["Òàëü – Bo"]);
  await ann.field("Encoding of the file").selectOption("Windows-1251");
  await becomes(names, ["Таль – Bo"]);
  await ann.checkAccessibility();
  await ann.page.reload();
  await listed(ann).tap();
  await hasVariations(ann, "1. e4 Таль");

  // The server knows every name on the menu.
  await ann.back();
  await listed(ann).waitFor();
  const menu = await ann
    .field("Encoding of the file")
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(menu.length > 1);
  for (const name of menu.filter((name) => !name.startsWith("UTF-16"))) {
    const address = `http://127.0.0.1:${site.server.port}/api/v1/pgn/games?encoding=${name}`;
    assert.equal((await fetch(address, { method: "POST", body: "1. e4 *" })).status, 200, name);
  }

  await ann.press("Import another");
  await ann.field("Encoding of the file").selectOption("UTF-16BE");
  await chooseFile(ann, file);
  await ann.sees(/no game/i);
  await ann.field("Encoding of the file").selectOption("Windows-1251");
  await becomes(names, ["Таль – Bo"]);
});

browserTest("a bad game opens as far as it is good, and Back finds the pasted text", async (site) => {
  const ann = await site.visitor();
  await paste(ann, badGame);
  await ann.press("Open the moves before it");
  await hasVariations(ann, "1. e4 e5");
  await ann.hasPiece("e5", "black pawn");
  await ann.back();
  await ann.sees(/at "Nf9"/);
  await ann.back();
  await becomes(() => ann.field("Or paste PGN").inputValue(), badGame);
});

browserTest(
  "a dropped file opens, and one that is too large or empty is refused with the reason",
  async (site) => {
    const ann = await site.visitor();
    await ann.goto("import");
    await chooseFile(ann, Buffer.alloc(11 * 2 ** 20, " "));
    await ann.sees(/more than 10 MB/);
    await chooseFile(ann, Buffer.from("\n"));
    await ann.sees(/no game/i);
    await ann.checkAccessibility();

    const dataTransfer = await ann.page.evaluateHandle((pgn) => {
      const data = new DataTransfer();
      data.items.add(new File([pgn], "game.pgn"));
      return data;
    }, "1. e4 -- 2. d4 *");
    await ann.page.dispatchEvent("h1", "drop", { dataTransfer });
    await hasVariations(ann, "1. e4 -- 2. d4");
    await ann.press("Latest move");
    await ann.hasPiece("d4", "white pawn");
  },
);

browserTest("an import waits for a busy server twice, and then says that it is busy", async (site) => {
  const ann = await site.visitor();
  const error = { code: "unavailable", message: "busy", key: "server.busy" };
  const refuse = (times) =>
    ann.page.route(
      "**/pgn/games",
      (route) => route.fulfill({ status: 503, headers: { "Retry-After": "0" }, json: { error } }),
      { times },
    );
  await refuse(3);
  await paste(ann, operaGame);
  await ann.sees("The server is busy");
  await refuse(2);
  await ann.press("Import");
  await ann.sees("Paul Morphy");
});
