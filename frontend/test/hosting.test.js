import assert from "node:assert/strict";
import decodeQr from "jsqr";
import { readCatalogues } from "../scripts/build/catalogue.js";
import { becomes, browserTest, host, play } from "./support/index.js";
import { startNginx } from "./support/processes.js";

/** What a camera would read from the page's QR code. */
async function scan(visitor) {
  const size = 200;
  const pixels = await visitor.page.getByRole("img", { name: "QR code" }).evaluate(async (svg, size) => {
    const image = new Image(size, size);
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = new OffscreenCanvas(size, size).getContext("2d");
    canvas.drawImage(image, 0, 0, size, size);
    return canvas.getImageData(0, 0, size, size).data.join();
  }, size);
  return decodeQr(Uint8ClampedArray.from(pixels.split(",")), size, size)?.data;
}

browserTest(
  "everything works under a base path, behind nginx with TLS",
  async (site, t) => {
    const nginx = await startNginx(site.server.port, "/chess");
    t.after(() => nginx.close());
    const options = { origin: `https://${host}:${nginx.port}`, ignoreHTTPSErrors: true };
    const [ann, bo] = await Promise.all([site.visitor(options), site.visitor(options)]);
    const sockets = [];
    ann.page.on("websocket", (socket) => sockets.push(socket.url()));
    await ann.page.addInitScript(() => {
      // A headless browser has no screen to keep awake, and refuses.
      navigator.wakeLock.request = async () => {
        window.awake = true;
        return { release: async () => Object.assign(window, { awake: false }) };
      };
    });

    await ann.goto();
    await ann.page.getByRole("button", { name: "Play a friend" }).click();
    await ann.choose("White");
    await ann.page.getByText("More options").click();
    await ann.page.getByRole("dialog").getByLabel("Room name").fill("5+3 x/ws? 100%");
    await ann.press("Create room");
    await ann.giveName("Ann");
    const link = await scan(ann);
    assert.equal(link, `${ann.home}room/5%2B3%20x%2Fws%3F%20100%25`);

    await bo.goto(link);
    await bo.press("Play");
    await bo.giveName("Bo");
    await play(ann, bo, "f2f3 e7e5");
    await ann.page.reload();
    await ann.hasMoves("f3 e5");
    await becomes(() => ann.page.evaluate(() => window.awake), true);
    await play(ann, bo, "g2g4 d8h4");
    await becomes(() => ann.page.evaluate(() => window.awake), false);

    const [{ secure, httpOnly, path }] = await ann.context.cookies();
    assert.ok(secure && httpOnly && path.startsWith("/chess"));
    assert.ok(
      sockets.length > 0 && sockets.every((url) => url.startsWith(`wss://${host}:${nginx.port}/chess/`)),
    );
    await ann.link("My games").click();
    await ann.region("Finished").getByRole("link").click();
    await ann.page.reload();
    await ann.hasMoves("f3 e5 g4 Qh4#");
  },
  { basePath: "/chess", flags: ["--trusted-proxies", "127.0.0.1"] },
);

browserTest(
  "an access code keeps strangers out, and an invitation carries it",
  async (site) => {
    const [ann, pupil] = await Promise.all([site.visitor(), site.visitor()]);
    await ann.goto("room/Class");
    await ann.field("Access code").fill("guess");
    await ann.giveName("Ann");
    await ann.sees("That access code is not right");
    await ann.checkAccessibility();
    await ann.field("Access code").fill("rook & roll+1");
    await ann.press("Continue");
    await ann.press("Create this room");

    await pupil.goto(await scan(ann));
    await pupil.giveName("Pupil");
    await pupil.press("Play");
    await pupil.hasStatus(/You play/);
    assert.equal(pupil.page.url(), `${pupil.home}room/Class`);
  },
  { flags: ["--access-code", "rook & roll+1"] },
);

browserTest(
  "links use the public address, chat can be off, and the host can close a room",
  async (site) => {
    const ann = await site.visitor({ name: "Ann" });
    await ann.enter((await site.createRoom(ann, { name: "Club" })).name);
    assert.equal(await scan(ann), "http://chess.example/room/Club");
    assert.equal(await ann.region("Chat").count(), 0);

    // Plain HTTP has no clipboard API, so this takes the older way.
    await ann.press("Copy");
    await ann.button("Copied").waitFor();
    await ann.press("Ann: settings");
    await ann.field("Your name").fill("");
    await ann.page.keyboard.press("ControlOrMeta+V");
    assert.equal(await ann.field("Your name").inputValue(), "http://chess.example/room/Club");
    await ann.press("Close");

    site.server.admin("close", "Club");
    await ann.sees("This room has closed");
  },
  { flags: ["--public-url", "http://chess.example", "--chat=false"] },
);

browserTest("a player whom the host erases or blocks is dealt with on every open page", async (site) => {
  const { white, black, room } = await site.game();
  const offline = await site.visitor({ flaky: true });
  await offline.enter(room);
  await black.say("hello");
  for (const visitor of [white, offline]) await visitor.sees("hello");
  offline.network.cut();
  site.server.admin("erase", black.id);
  await white.sees("No messages yet");
  offline.network.restore();
  for (const { page } of [white, black, offline]) {
    await becomes(async () => /\bBo\b|hello/.test(await page.locator("header, main").allInnerTexts()), false);
  }

  site.server.admin("block", white.id);
  await white.sees("The host has removed you");
  await white.page.reload();
  await white.sees("You cannot play here");
});

browserTest("on localhost, links use the machine's network address, or ask for it once", async (site) => {
  const { port } = site.server;
  const ann = await site.visitor({ name: "Ann", origin: `http://localhost:${port}` });
  await ann.enter((await site.createRoom(ann, { name: "Den" })).name);
  await ann.field("This computer’s network address").fill("192.168.1.20");
  await ann.press("Save");
  await ann.page.reload();
  assert.equal(await scan(ann), `http://192.168.1.20:${port}/room/Den`);

  // This server listens on loopback alone, so it has no network address of its own to tell.
  const config = { ...(await site.api("config")), lanUrl: "http://10.0.0.5:8080/" };
  await ann.page.route("**/api/v1/config", (route) => route.fulfill({ json: config }));
  await ann.page.reload();
  assert.equal(await scan(ann), "http://10.0.0.5:8080/room/Den");
});

browserTest("the first load is under 100 kB in each language, and is cached for good", async (site, t) => {
  for (const locale of readCatalogues().catalogues.keys()) {
    const ann = await site.visitor({ name: "Ann", locale });
    const { name } = await site.createRoom(ann);
    const responses = [];
    ann.page.on("response", (response) => response.url().startsWith("http") && responses.push(response));
    await ann.enter(name);
    await ann.page.locator(`html[lang=${locale}] .qr svg`).waitFor();

    const sizes = await Promise.all(responses.map((response) => response.request().sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
    t.diagnostic(`${locale}: ${bytes} bytes in ${responses.length} responses`);
    assert.ok(bytes > 20_000 && bytes < 100_000, `${locale}: ${bytes} bytes`);
    const assets = responses.filter((response) => response.url().includes("/assets/"));
    assert.ok(assets.length >= 2);
    for (const asset of assets) assert.match(asset.headers()["cache-control"], /immutable/);
  }
});

browserTest("the manifest's icons are served", async (site) => {
  const ann = await site.visitor();
  await ann.goto();
  const icons = await ann.page.evaluate(async () => {
    const manifest = await (await fetch(document.querySelector("link[rel=manifest]").href)).json();
    return Promise.all(manifest.icons.map(async ({ src }) => (await fetch(src)).headers.get("Content-Type")));
  });
  assert.deepEqual(icons, ["image/svg+xml", "image/png", "image/png"]);
});

browserTest("a page that cannot reach the server says so, and recovers by itself", async (site) => {
  const ann = await site.visitor();
  await ann.page.route("**/api/v1/config", (route) => route.abort());
  await ann.goto();
  await ann.sees("The server cannot be reached");
  await ann.page.unrouteAll();
  await ann.sees("Sit down and play");
});
