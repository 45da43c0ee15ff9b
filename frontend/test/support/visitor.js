import assert from "node:assert/strict";
import AxeBuilder from "@axe-core/playwright";
import { becomes } from "./wait.js";

const promotionNames = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/** The texts of the items whose bullet or number is drawn, though their list leaves it no room. */
const withStrayMarkers = (items) =>
  items
    .filter((item) => {
      const { display, listStyleType } = getComputedStyle(item);
      const { paddingInlineStart } = getComputedStyle(item.parentElement);
      return display === "list-item" && listStyleType !== "none" && paddingInlineStart === "0px";
    })
    .map((item) => item.textContent);

/** One person at one browser. Its methods do what that person would, and wait for what they see. */
export class Visitor {
  constructor(page, home, touch) {
    Object.assign(this, { page, home, touch, context: page.context() });
  }

  /** Opens a path relative to the home page, or a full address. */
  async goto(path = "") {
    await this.page.goto(new URL(path, this.home).href);
  }

  /** Goes back within the site. Playwright's goBack alone also returns when the page rewrites its address. */
  async back() {
    await this.page.evaluate(() => {
      window.goingBack = true;
      addEventListener("popstate", () => delete window.goingBack, { once: true });
    });
    await this.page.goBack();
    await becomes(() => this.page.evaluate(() => window.goingBack), undefined);
  }

  async enter(room) {
    await this.goto(`room/${encodeURIComponent(room)}`);
    await this.square("a1").waitFor();
  }

  /** A button by its name; inside the top dialog, if one is open. */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  link(name) {
    return this.page.getByRole("link", { name, exact: true });
  }

  press(name) {
    return this.touch ? this.button(name).tap() : this.button(name).click();
  }

  async confirm(name) {
    await this.page.getByRole("dialog").last().getByRole("button", { name, exact: true }).click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).last();
  }

  choose(label) {
    return this.page.getByRole("radio", { name: label, exact: true }).check();
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async giveName(name) {
    await this.field("Your name").fill(name);
    await this.press("Continue");
  }

  /** Waits for text that is on the screen, and not only said to screen readers. */
  sees(text) {
    const shown = this.page.locator(":not(.visually-hidden, .visually-hidden *):visible");
    return this.page.getByText(text).and(shown).first().waitFor();
  }

  /** Waits for text in a live region. */
  hears(text) {
    return this.page
      .locator("[aria-live], [role=alert]")
      .getByText(text)
      .first()
      .waitFor({ state: "attached" });
  }

  hasStatus(pattern) {
    return becomes(() => this.region("Status").innerText(), pattern);
  }

  /** Waits until the move list is this, as SAN with spaces between. */
  hasMoves(moves) {
    return becomes(async () => (await this.page.locator("button.move").allTextContents()).join(" "), moves);
  }

  /** Waits for the piece that is drawn on a square, such as "white pawn", or for null. */
  hasPiece(square, piece) {
    return becomes(async () => (await this.#drawn("piece:not(.fading)", square))[0] ?? null, piece);
  }

  /** Waits until exactly these squares have a mark, such as "last-move". */
  async hasMarks(mark, squares) {
    await this.#nextFrame(); // The board is drawn a frame late, and until then any mark is absent.
    const read = (all) =>
      all
        .filter((node) => node.style.display !== "none")
        .map((node) => node.cgKey)
        .sort();
    return becomes(() => this.page.locator(`cg-board square.${mark}`).evaluateAll(read), squares);
  }

  #drawn(selector, square) {
    const read = (all, key) => all.filter((node) => node.cgKey === key).map((node) => node.cgPiece);
    return this.page.locator(`cg-board ${selector}`).evaluateAll(read, square);
  }

  square(name) {
    return this.page.locator(`[data-square=${name}]`).first();
  }

  /** The middle of a square, in the viewport. */
  centre(name) {
    return this.square(name).evaluate((node) => {
      node.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  async tap(square) {
    const { x, y } = await this.centre(square);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Makes a move, given in UCI, with a tap on each square and on the promotion's piece. */
  async move(uci) {
    await this.#boardUnlocked();
    await this.tap(uci.slice(0, 2));
    await this.tap(uci.slice(2, 4));
    if (uci[4]) await this.press(promotionNames[uci[4]]);
  }

  async drag(uci) {
    await this.#boardUnlocked();
    const from = await this.centre(uci.slice(0, 2));
    const to = await this.centre(uci.slice(2, 4));
    if (this.touch) return this.swipe(from, to);
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.#nextFrame();
    await this.page.mouse.up();
  }

  /** Draws a finger across the screen, through the browser's own gesture handling. */
  async swipe(from, to) {
    const devtools = await this.context.newCDPSession(this.page);
    const touch = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [from]);
    for (const part of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", [{ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }]);
      await this.#nextFrame();
    }
    await touch("touchEnd", []);
    await devtools.detach();
  }

  /** A board may be drawn before its legal moves have come, and ignores a tap until they do. */
  #boardUnlocked() {
    return this.page.locator(".board[data-locked=false]").first().waitFor();
  }

  #nextFrame() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async type(move) {
    await this.field("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  async say(text) {
    await this.field("Message").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Fails on anything serious that axe finds on the page as it is, in either theme, and on a stray bullet. */
  async checkAccessibility() {
    assert.deepEqual(await this.page.locator("li").evaluateAll(withStrayMarkers), []);
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      const axe = new AxeBuilder({ page: this.page })
        .options({ resultTypes: ["violations"] })
        .setLegacyMode();
      // Only contrast depends on the theme.
      if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
      const { violations } = await axe.analyze();
      const serious = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(
          ({ id, nodes }) =>
            `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`).join("; ")}`,
        );
      assert.deepEqual(serious, [], `${this.page.url()} in the ${colorScheme} theme`);
    }
  }
}

/** Plays moves, in UCI with spaces between, by turns. It returns once both have seen the last. */
export async function play(first, second, moves) {
  const count = (visitor) => visitor.page.locator("button.move").count();
  // Until it is their turn, the page may still show the game before.
  await first.hasStatus(/Your move/);
  let plies = await count(first);
  for (const [i, uci] of moves.split(" ").entries()) {
    const mover = i % 2 ? second : first;
    await becomes(() => count(mover), plies);
    await mover.hasStatus(/Your move/);
    await mover.move(uci);
    plies++;
  }
  for (const visitor of [first, second]) await becomes(() => count(visitor), plies);
}
