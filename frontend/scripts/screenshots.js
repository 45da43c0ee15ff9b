// Takes the screenshots of play in docs/images, from a real server.

import { fileURLToPath } from "node:url";
import { launchBrowser, phone, Site } from "../test/support/site.js";
import { play } from "../test/support/visitor.js";

const folder = fileURLToPath(new URL("../../docs/images/", import.meta.url));
const laptop = { viewport: { width: 1280, height: 760 } };
const darkPhone = { ...phone, viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/** Morphy against the Duke of Brunswick and Count Isouard, Paris 1858, as far as 9...b5. */
const operaGame = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5";

const shoot = (visitor, name) => visitor.page.screenshot({ path: `${folder}${name}.png` });

async function takeAll(site) {
  const clock = { initialMs: 600_000, incrementMs: 5000 };
  const { white, black } = await site.game({ name: "Friday club", clock, white: laptop, black: darkPhone });
  await white.say("Good luck!");
  await black.say("You too. No gambits today, please");
  await black.page.evaluate(() => scrollTo(0, 0));
  await play(white, black, operaGame);
  await white.tap("c3");
  await white.hasMarks("selected", ["c3"]);
  await shoot(white, "game");
  await white.tap("c3");

  await white.press("Draw");
  await black.button("Accept").click({ trial: true });
  await black.page.locator(".toasts p").waitFor({ state: "detached" });
  await shoot(black, "phone");

  const host = await site.visitor({ name: "Cy" });
  await host.enter((await site.createRoom(host, { name: "Kitchen table" })).name);
  const guest = await site.visitor({ name: "Dee", ...laptop });
  await guest.goto();
  await guest.button("Play: Kitchen table").waitFor();
  await shoot(guest, "lobby");

  await site.dismissVisitors();
}

const browser = await launchBrowser();
const site = await Site.start(browser);
try {
  await takeAll(site);
} finally {
  await site.close();
  await browser.close();
}
