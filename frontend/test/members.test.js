import assert from "node:assert/strict";
import decodeQr from "jsqr";
import { becomes, browserTest, phone, play } from "./support/index.js";

const children =
  "Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lu Max Nia Oz Pia Raj Sam Sam Tia Uma Vic Wen Zoë".split(" ");
const register = ["Class 3B", "", "No.\tSurname\tForename\tE-mail"]
  .concat(children.map((name, i) => `${i + 1}\tLee\t${name}\tchild${i}@example.org`))
  .join("\r\n");

/** What a camera would read from a picture of something. */
async function scan(visitor, locator) {
  const png = (await locator.screenshot()).toString("base64");
  const { pixels, width, height } = await visitor.page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { pixels: canvas.getImageData(0, 0, width, height).data.join(), width, height };
  }, png);
  return decodeQr(Uint8ClampedArray.from(pixels.split(",")), width, height)?.data;
}

/** A card's link and code, as they are on paper. */
async function readCard(coach, name) {
  await coach.page.emulateMedia({ media: "print" });
  const card = coach.page.locator(".member-card", { has: coach.page.getByText(name, { exact: true }) });
  const read = { link: await scan(coach, card), code: await card.locator("code").innerText() };
  await coach.page.emulateMedia({ media: null });
  return read;
}

async function paste(coach, text) {
  await coach.field("Class list").fill(text);
  await coach.press("Check the names");
  await coach.sees("Are these names right?");
}

async function typeCode(child, code) {
  await child.goto();
  await child.press("I have a card or code");
  await child.field("Card or code").fill(code);
  await child.press("Sign in");
}

const fromAnEmptyFolder = async (site) => {
  const coach = await site.visitor();
  await becomes(() => site.server.printed, /#host=\w+\n/);
  await coach.goto(site.server.printed.match(/http\S+#host=\w+/)[0].replace(/.*?:\d+\//, "/"));
  await coach.giveName("Ms Park");
  await coach.link("Members").click();
  await paste(coach, register);
  await coach.field("Name 5").fill("Cyril");
  await coach.page.getByLabel("Surname: Lee").click();
  await becomes(() => coach.field("Name 3").inputValue(), "Ann");
  assert.equal(await coach.field("Name 5").inputValue(), "Cyril");
  await coach.sees("This name comes twice");
  await coach.field("Name 21").fill("Sam B");
  await coach.checkAccessibility();
  await coach.press("Add 24 members");
  await coach.sees("24 cards are ready to print");

  await coach.back();
  await coach.sees("24 new cards are waiting");
  await coach.link("Show the cards").click();
  const warnings = [];
  coach.page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await coach.page.reload();
  await coach.sees("24 cards are ready to print");
  assert.deepEqual(warnings, ["beforeunload"]);
  for (const format of ["A4", "Letter"]) {
    const pdf = (await coach.page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3, `sheets of ${format}`);
  }
  const cards = { ann: await readCard(coach, "Ann"), zoe: await readCard(coach, "Zoë") };
  assert.equal(cards.ann.link, `${coach.home}#card=${cards.ann.code.replaceAll(" ", "")}`);

  const [ann, zoe] = await Promise.all([site.visitor(), site.visitor(phone)]);
  await ann.goto(cards.ann.link);
  await typeCode(zoe, cards.zoe.code.toLowerCase());
  await Promise.all([ann.sees("Playing as Ann"), zoe.sees("Playing as Zoë")]);
  const { name } = await ann.page.evaluate(async () => {
    const headers = { "Content-Type": "application/json" };
    return (await fetch("api/v1/rooms", { method: "POST", headers, body: '{"color":"white"}' })).json();
  });
  await Promise.all([ann.enter(name), zoe.enter(name)]);
  await zoe.press("Play");
  await play(ann, zoe, "e2e4 e7e5");

  await ann.context.close();
  const wiped = await site.visitor();
  await typeCode(wiped, cards.ann.code);
  await wiped.sees("Playing as Ann");
  await wiped.goto("games");
  await wiped.page.getByRole("main").getByRole("link", { name: /Zoë/ }).click();
  await wiped.hasMoves("e4 e5");
  await play(wiped, zoe, "g1f3");

  await coach.press("I have printed them");
  await coach.confirm("Put them away");
  await coach.press("Add members");
  await paste(coach, "Ann\nBo\nYara");
  await coach.sees("Already a member.");
  await coach.button("Add 1 member").waitFor();
};

for (const options of [{ store: "sqlite" }, { store: "redis", basePath: "/chess" }]) {
  const name = `from an empty folder to a game that a wiped browser finds again, on ${options.store}`;
  browserTest(name, fromAnEmptyFolder, options);
}

browserTest(
  "a child taps their name at the door, and the host undoes it",
  async (site) => {
    // A sign-in at the door ends at the host's midnight, so it is about noon where they are.
    const hoursBehind = new Date().getUTCHours() - 12;
    const timezoneId = `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}`;
    const [coach, ann, bo] = await Promise.all([
      site.visitor({ name: "Ms Park", host: true, timezoneId }),
      site.visitor(phone),
      site.visitor(),
    ]);
    await site.api("host/members", { token: coach.token, body: { text: "Ann\nBo\nCy" } });
    await coach.goto("host/members");
    await coach.press("Open the door");
    for (const name of ["Ann", "Bo"]) await coach.field(name).check();
    await coach.press("Open the door for 2 children");
    await coach.region("The door").getByRole("link").click();
    const code = await coach.page.locator(".typed-code").innerText();

    await ann.goto(await scan(coach, coach.page.locator(".join-qr")));
    await becomes(() => ann.page.locator(".door-names button").allInnerTexts(), ["Ann", "Bo"]);
    await ann.checkAccessibility();
    await ann.press("Bo");
    await ann.press("Yes, that’s me");
    await ann.sees("Playing as Bo");
    await ann.press("Not you?");
    await ann.sees("they must ask the coach first");

    await typeCode(bo, code);
    await becomes(() => bo.button("Bo").isDisabled(), true);
    await coach.back();
    await coach.press("Undo for Bo");
    await ann.sees("Welcome");
    await bo.press("Bo");
    await bo.press("Yes, that’s me");
    await bo.sees("Playing as Bo");
  },
  { flags: ["--access-code", "sesame"] },
);

browserTest(
  "a host prints their own card, and cannot remove the last host",
  async (site) => {
    const [coach, wiped] = await Promise.all([site.visitor({ name: "Ms Park", host: true }), site.visitor()]);
    await site.api("host/members", { token: coach.token, body: { text: "Ann" } });
    await coach.goto("host");
    await coach.press("Print my card");
    await typeCode(wiped, (await readCard(coach, "Ms Park")).code);
    await wiped.sees("Playing as Ms Park");
    await wiped.goto("host/members");
    await wiped.press("Ms Park Host");
    await wiped.press("Remove as host");
    await wiped.confirm("Remove as host");
    await wiped.sees("The club needs a host.");
  },
  { store: "sqlite" },
);
