// Makes the pictures in docs/learning.md. Given a folder, it instead saves every state of the
// learning pages there, on a phone and a desktop and in both themes, to be looked through.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { analysed, badGame, operaGame, paste, shortGame } from "./learn-support.js";
import { desktop, launchBrowser, phone, Site } from "./support/site.js";

const folder = process.argv[2];
const docsImages = fileURLToPath(new URL("../../docs/images", import.meta.url));
const inDocs = ["lesson", "analysis", "review", "think"];

const screens = folder
  ? { desktop, phone: { ...phone, viewport: { width: 360, height: 740 } } }
  : { desktop: { ...desktop, deviceScaleFactor: 0.75 } };

async function tour(visitor, shoot) {
  const { page } = visitor;
  await visitor.goto("lessons");
  await visitor.link("Start").waitFor();
  await shoot("lessons");
  await visitor.goto("lessons/rook#3");
  await page.locator(".exercise.open").waitFor();
  await shoot("lesson");

  await visitor.goto("import");
  await visitor.sees("Drop a PGN file here");
  await shoot("import");
  await paste(visitor, [operaGame, badGame, shortGame].join("\n"));
  await visitor.sees("2 games");
  await shoot("import-list");

  await page.getByRole("button", { name: /Morphy/ }).click();
  await visitor.press("9… pawn to b5");
  await visitor.sees(/Depth 1\d/);
  await shoot("analysis");
  await visitor.press("Share");
  await visitor.button("Copy PGN").waitFor();
  await shoot("share");
  await visitor.press("Close");

  await visitor.press("Review game");
  await visitor.sees(/positions searched/);
  await shoot("review-progress");
  await visitor.sees("The turning point");
  await shoot("review");
  await visitor.press("Better line");
  await shoot("review-line");
  await visitor.press("Retry your mistakes as Black");
  await shoot("retry");
  await visitor.type("Ke7");
  await visitor.sees("Try another move");
  await shoot("retry-wrong");

  await visitor.goto("analysis");
  await analysed(visitor);
  await shoot("analysis-empty");
  await visitor.press("Edit position");
  await visitor.choose("Remove pieces");
  await visitor.tap("e8");
  await page.locator(".error").waitFor();
  await shoot("editor");
  await visitor.goto("analysis?fen=8/8/8/8/8/8/8/8");
  await visitor.sees("This position did not open");
  await shoot("analysis-error");

  await visitor.goto("think");
  await page.locator(".tree-node.cut").first().waitFor();
  await shoot("think");
  await page.locator(".tree-node.cut").first().click();
  await shoot("think-cut");
  await visitor.choose("Depth 3");
  await page.locator(".tree-node[aria-expanded=false]").first().click();
  await page.locator(".tree-branches .tree-branches .tree-node").first().click();
  await page.locator(".tree-leaves").waitFor();
  await shoot("think-deep");

  await visitor.goto("watch");
  await visitor.button("Start watching").waitFor();
  await shoot("watch");
  await visitor.press("Start watching");
  await page.locator("button.move").nth(1).waitFor();
  await shoot("exhibition");
}

const browser = await launchBrowser();
const site = await Site.start(browser);
try {
  for (const [screen, options] of Object.entries(screens)) {
    const visitor = await site.visitor({ name: "Ann", ...options });
    const { page } = visitor;
    await tour(visitor, async (state) => {
      if (state !== "think-cut") await page.evaluate(() => scrollTo(0, 0));
      if (!folder) {
        if (inDocs.includes(state)) await page.screenshot({ path: join(docsImages, `learn-${state}.png`) });
        return;
      }
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
        await page.screenshot({ path: join(folder, `${screen}-${colorScheme}-${state}.png`) });
      }
    });
    await site.dismissVisitors();
  }
} finally {
  await site.close();
  await browser.close();
}
