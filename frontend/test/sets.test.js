import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const rows = `PuzzleId;FEN;Moves;Rating
a;rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2;g2g4 d8h4;500
b;r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 30;a8b8 e2a8;800
c;r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 30;a8b8 e2e8 b8e8 e1e8;800
`;

const source = (coach, name) => coach.page.getByRole("button", { name }).click();
const rowOf = (coach, name) => coach.region("Who has solved what").getByRole("row", { name });

browserTest(
  "a coach makes a set from a file, sends it past a running game, and watches it solved",
  async (site) => {
    const coach = await site.visitor({ name: "Coach", host: true });
    const cy = await site.visitor({ name: "Cy", ...phone });
    await coach.goto("host");
    await coach.link("Puzzles").click();
    await source(coach, /Open a file/);
    const [chooser] = await Promise.all([
      coach.page.waitForEvent("filechooser"),
      coach.press("Choose a file"),
    ]);
    await chooser.setFiles({ name: "Week 1.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
    await coach.sees("Week 1.csv");
    await coach.press("Make the set");
    await coach.sees("Row 3: The move “e2a8” is not legal there.");
    await source(coach, /Choose by theme/);
    await coach.field("Fork").check();
    await coach.choose("5");
    await coach.press("Add to the set");
    await coach.sees("7 puzzles");

    const { white, black } = await site.game();
    await coach.press("Send to everyone");
    await rowOf(coach, /^Ann 0/).waitFor();
    await play(white, black, "f2f3 e7e5 g2g4");
    assert.equal(await white.page.locator(".summons").count(), 0);
    await black.hasStatus(/Your move/);
    await black.move("d8h4");
    await white.sees("Your coach has sent “Week 1”.");

    await cy.goto();
    await cy.link("From your coach: Week 1").click();
    await cy.hasPiece("g4", "white pawn");
    await cy.type("Qh4");
    await cy.press("Next puzzle");
    await rowOf(coach, /^Cy 1 Solved first time Not started/).waitFor();
    await coach.checkAccessibility();
    await cy.page.reload();
    await cy.hasPiece("b8", "black rook");
    await cy.checkAccessibility();

    await coach.link("All sets").click();
    await source(coach, /Set up a position/);
    await coach.field("FEN").fill("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    await coach.press("Next");
    await coach.press("Best move");
    await coach.sees("Ra8#");
    await coach.press("Send now");
    await rowOf(coach, /^Cy 0/).waitFor();
    // A page whose socket opened only after the sending is called, and not led.
    const call = cy.page.locator(".summons a");
    await call
      .or(cy.page.getByRole("heading", { name: "A position", level: 2 }))
      .first()
      .waitFor();
    await coach.press("Send again");
    await cy.hasPiece("a1", "white rook");

    await coach.press("Delete the set");
    await coach.confirm("Delete the set");
    await cy.sees("Your coach has put these puzzles away.");
    await becomes(() => coach.region("Your sets").getByRole("listitem").count(), 1);
  },
  { store: "sqlite" },
);
